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

// A table of methods holds the largest of all by each column, and their cells carry their ranks.
function rankBy(header) {
    const table = header.closest("table");
    table.tHead.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", "descending");
    const rankOf = (row) => Number(row.cells[header.cellIndex].dataset.rank ?? 0);
    const rows = Array.from(table.tBodies[0].rows);
    rows.sort((left, right) => rankOf(left) - rankOf(right));
    for (const row of rows) {
        row.hidden = rankOf(row) === 0;
    }
    table.tBodies[0].append(...rows);
}

function makeButton(header, action) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => action(header));
    header.append(button);
}

function makeRankable(table) {
    const ranked = Array.from(table.querySelectorAll("[data-rank]"), (cell) => cell.cellIndex);
    for (const column of new Set(ranked)) {
        makeButton(table.tHead.rows[0].cells[column], rankBy);
    }
}

// Returns what to scroll to. An address opens with a config's name, whatever follows the dot.
function showChosenConfig() {
    const address = location.hash.slice(1);
    const name = address.split(".")[0];
    const configs = Array.from(document.querySelectorAll(".config"));
    const named = configs.find((config) => config.id === name);
    const chosen = name === "" ? configs[0] : named;
    for (const config of configs) {
        config.hidden = config !== chosen;
    }
    const notice = document.getElementById("no.config");
    notice.hidden = name === "" || named !== undefined;
    for (const tab of document.querySelectorAll(".tabs a")) {
        const isCurrent = tab.hash === `#${chosen?.id}`;
        tab.setAttribute("aria-current", isCurrent);
        if (isCurrent) {
            tab.parentNode.scrollLeft = tab.offsetLeft - 60;
        }
    }
    return notice.hidden ? (document.getElementById(address) ?? named) : notice;
}

// The browser cannot restore a place in a config that is hidden, so each entry of its history
// keeps the place at which a link left it.
function followAddress() {
    const target = showChosenConfig();
    if (history.state?.place !== undefined) {
        window.scrollTo(0, history.state.place);
    } else {
        target?.scrollIntoView();
    }
}

function notePlace(event) {
    const link = event.target.closest("a[href^='#']");
    if (link !== null) {
        history.replaceState(link.hash === location.hash ? null : { place: window.scrollY }, "");
    }
}

document.querySelectorAll("table.sortable thead th").forEach((th) => makeButton(th, sortBy));
document.querySelectorAll("table.methods").forEach(makeRankable);
document.addEventListener("click", notePlace);
window.addEventListener("hashchange", followAddress);
showChosenConfig();
// A method's comparison has no place until the browser has made it the target.
window.addEventListener("load", () => {
    if (window.scrollY === 0) {
        showChosenConfig()?.scrollIntoView();
    }
});
