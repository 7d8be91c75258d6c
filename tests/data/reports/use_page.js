// Appended to a report by test_browser.c: uses the page as a reader would, and logs what it sees.
"use strict";

function log(name, value) {
    console.info(`seen ${name}: ${value};`);
}

const isShown = (element) => element.offsetHeight > 0;
const shown = (selector) => Array.from(document.querySelectorAll(selector)).filter(isShown);
const visibleConfigs = () => shown(".config").map((config) => config.id);

function isInView(element) {
    const box = element.getBoundingClientRect();
    return isShown(element) && box.top >= 0 && box.top < innerHeight && box.right <= innerWidth;
}

function after(action) {
    return new Promise((resolve) => {
        window.addEventListener("hashchange", () => setTimeout(resolve, 50), { once: true });
        action();
    });
}

const goTo = (address) => after(() => (location.hash = address));

async function useAddresses() {
    log("a mistyped section shows", visibleConfigs());
    await goTo("#first.extended.history");
    log("history shows", `${visibleConfigs()} ${isInView(document.querySelector(":target"))}`);
    await goTo("#fourth.methods");
    log("an unknown config shows", `[${visibleConfigs()}] ${shown("[id='no.config']").length}`);
    await goTo("#first");
    const sections = shown(".config section[id]");
    const linked = sections.filter((each) => each.querySelector("h3 a").hash === `#${each.id}`);
    log("sections without a link", `${sections.length - linked.length} of ${sections.length}`);
}

async function useMethods() {
    const table = shown("table.methods")[0];
    const rows = () => Array.from(table.tBodies[0].rows).filter(isShown);
    const names = () => rows().map((row) => row.cells[0].title);
    const sortBy = (title) =>
        Array.from(table.querySelectorAll("button"))
            .find((button) => button.textContent === title)
            .click();

    log("name", rows()[0].cells[0].title);
    log("by gain", `${rows().length} from ${rows()[0].cells[1].textContent}`);
    sortBy("Copies");
    log("by copies", names().map((name) => name.split("_").pop()));
    sortBy("Gain");
    log("by gain again", `${rows().length} from ${rows()[0].cells[1].textContent}`);

    log("comparisons at first", shown(".comparison").length);
    await after(() => rows()[1].querySelector("a").click());
    const [comparison] = shown(".comparison");
    log("opened", `${isInView(comparison)} ${comparison.querySelector(".cause b").textContent}`);
    const [before, afterwards] = comparison.querySelector(".changed").children;
    log("unified", isInView(afterwards) && afterwards.offsetTop > before.offsetTop);
    log("config in view", isInView(document.querySelector(".tabs [aria-current='true']")));
}

async function useBack() {
    window.scrollBy(0, 333);
    const place = window.scrollY;
    await after(() => document.querySelectorAll(".tabs a")[2].click());
    const tab = document.querySelector(".tabs [aria-current='true']").getBoundingClientRect();
    log("last tab in view", tab.left >= 0 && tab.left < innerWidth / 2);
    await after(() => history.back());
    log("back", `${visibleConfigs()}, off by ${Math.round(window.scrollY - place)}`);
}

async function usePage() {
    await useAddresses();
    await useMethods();
    await useBack();
    log("injected", document.querySelectorAll("#injected").length);
    document.querySelectorAll("details").forEach((details) => (details.open = true));
    log("overflows", document.documentElement.scrollWidth > window.innerWidth);
}

window.addEventListener("load", usePage);
