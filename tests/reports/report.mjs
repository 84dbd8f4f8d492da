// Opens a report on a desktop and a phone. Arguments: its index.html, and text that it must show.
import assert from "node:assert/strict";
import {withBrowser} from "./browser.mjs";

const [path, ...texts] = process.argv.slice(2);

await withBrowser(async (page) => {
    for (const phone of [false, true]) {
        await page.open(path, {phone});
        await page.look(phone ? "report-phone" : "report-desktop");
        const shrinkage = await page.value("[...document.images].map((image) => image.width / image.naturalWidth)");
        assert(shrinkage.length > 0 && shrinkage.every((share) => share > 0.9 && share <= 1), `${shrinkage}`);
        assert.equal(await page.value("document.scripts.length"), 0);
        assert.equal(await page.text("h2"), "Findings");
        for (const text of texts)
            assert((await page.text("body")).includes(text), text);
    }
});
