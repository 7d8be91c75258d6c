// The page is whole without this script, which adds sorting and shows one config at a time.
"use strict";

// A cell sorts by its data-value if it has one, and else by its text.
function compareCells(left, right) {
    if ("value" in left.dataset && "value" in right.dataset) {
        return Number(left.dataset.value) - Number(right.dataset.value);
    }
    return left.textContent.localeCompare(right.textContent, undefined, { numeric: true });
}

function sortBy(header) {
    const table = header.closest("table");
    const ascending = header.getAttribute("aria-sort") !== "ascending";
    for (const other of table.tHead.querySelectorAll("[aria-sort]")) {
        other.removeAttribute("aria-sort");
    }
    header.setAttribute("aria-sort", ascending ? "ascending" : "descending");

    const column = header.cellIndex;
    const direction = ascending ? 1 : -1;
    const rows = Array.from(table.tBodies[0].rows);
    rows.sort((left, right) => direction * compareCells(left.cells[column], right.cells[column]));
    table.tBodies[0].append(...rows);
}

function makeSortable(header) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(header));
    header.append(button);
}

// Shows the config that the address points into, or else the first.
function showChosenConfig() {
    const configs = Array.from(document.querySelectorAll(".config"));
    const target = document.getElementById(location.hash.slice(1));
    const chosen = target?.closest(".config") ?? configs[0];
    for (const config of configs) {
        config.hidden = config !== chosen;
    }
    for (const tab of document.querySelectorAll(".tabs a")) {
        tab.setAttribute("aria-current", tab.hash === `#${chosen.id}`);
    }
    target?.scrollIntoView();
}

document.querySelectorAll("table.sortable thead th").forEach(makeSortable);
window.addEventListener("hashchange", showChosenConfig);
showChosenConfig();
