// Appended to a report by test_browser.c: uses the page as a reader would, and logs what it sees.
"use strict";

function log(name, value) {
    console.info(`seen ${name}: ${value};`);
}

const visibleConfigs = () =>
    Array.from(document.querySelectorAll(".config"))
        .filter((config) => config.offsetHeight > 0)
        .map((config) => config.id);

const table = document.querySelector("table.methods");
const column = (index) => Array.from(table.tBodies[0].rows, (row) => row.cells[index].textContent);
const clickHeading = (index) => table.tHead.rows[0].cells[index].querySelector("button").click();

log("name", column(0)[0]);
log("at first", column(2).slice(0, 3));
clickHeading(2);
log("ascending", column(2).slice(0, 3));
clickHeading(2);
log("descending", column(2).slice(0, 3));
log("injected", document.querySelectorAll("#injected").length);

document.querySelectorAll("details").forEach((details) => (details.open = true));
log("overflows", document.documentElement.scrollWidth > window.innerWidth);

log("shown", visibleConfigs());
document.querySelectorAll(".tabs a")[1].click();
window.dispatchEvent(new Event("hashchange"));
log("then shown", visibleConfigs());
