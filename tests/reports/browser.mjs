// Drives headless Chromium through the DevTools protocol on a pipe, with real key, mouse and touch
// events. Set SCREENSHOTS to a folder to keep pictures of what the tests see.
import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {existsSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {resolve} from "node:path";
import {setTimeout as pause} from "node:timers/promises";
import {pathToFileURL} from "node:url";

const FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
    `--user-data-dir=${resolve("profile")}`, ...process.getuid() === 0 ? ["--no-sandbox"] : [],
];
const CONTROL = 2;

export async function until(condition) {
    for (let tries = 0; !await condition(); tries++) {
        assert(tries < 1500, `never came true: ${condition}`);
        await pause(20);
    }
}

class Browser {
    child = spawn("chromium", FLAGS, {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"]});
    waiting = [];
    faults = []; // exceptions, dialogs and requests for anything but the page itself
    loads = 0;
    touch = false;

    async start() {
        let unread = "";
        this.child.stdio[4].setEncoding("utf8").on("data", (chunk) => {
            const messages = (unread + chunk).split("\0");
            unread = messages.pop();
            messages.forEach((message) => this.receive(JSON.parse(message)));
        });
        const {targetId} = await this.send("Target.createTarget", {url: "about:blank"});
        await this.send("Browser.setDownloadBehavior", {behavior: "allow", downloadPath: resolve(".")});
        ({sessionId: this.sessionId} = await this.send("Target.attachToTarget", {targetId, flatten: true}));
        for (const domain of ["Page", "Runtime", "Network"])
            await this.send(`${domain}.enable`);
    }

    receive({id, method, params, result, error}) {
        if (id !== undefined)
            this.waiting[id](error, result);
        else if (method === "Page.loadEventFired")
            this.loads++;
        else if (method === "Runtime.exceptionThrown" || method === "Page.javascriptDialogOpening")
            this.faults.push(JSON.stringify(params));
        else if (method === "Network.requestWillBeSent" && params.type !== "Document" &&
                 !params.request.url.startsWith("data:"))
            this.faults.push(params.request.url);
    }

    send(method, params = {}) {
        return new Promise((done, failed) => {
            const id = this.waiting.push((error, result) => error ? failed(new Error(error.message)) : done(result)) - 1;
            this.child.stdio[3].write(`${JSON.stringify({id, method, params, sessionId: this.sessionId})}\0`);
        });
    }

    async open(path, {phone = false} = {}) {
        this.touch = phone;
        const [width, height] = phone ? [360, 740] : [1200, 800];
        await this.send("Emulation.setDeviceMetricsOverride", {width, height, mobile: phone, deviceScaleFactor: 1});
        await this.send("Emulation.setTouchEmulationEnabled", {enabled: phone});
        const loads = this.loads;
        await this.send("Page.navigate", {url: pathToFileURL(path).href});
        await until(() => this.loads > loads);
    }

    async value(expression) {
        const {result, exceptionDetails} = await this.send("Runtime.evaluate", {expression, returnByValue: true});
        assert(!exceptionDetails, `${expression}: ${result.description}`);
        return result.value;
    }

    of(selector, property) {
        return this.value(`document.querySelector(${JSON.stringify(selector)}).${property}`);
    }

    text(selector) {
        return this.of(selector, "textContent");
    }

    async press(...keys) {
        for (const key of keys.map(String)) {
            const modifiers = key.startsWith("Ctrl+") ? CONTROL : 0;
            await this.send("Input.dispatchKeyEvent", {type: "keyDown", key: key.replace("Ctrl+", ""), modifiers});
        }
    }

    async click(selector) {
        await this.of(selector, "scrollIntoView({block: 'nearest'})");
        const box = await this.of(selector, "getBoundingClientRect().toJSON()");
        const spot = {x: box.x + box.width / 2, y: box.y + box.height / 2};
        if (this.touch) {
            await this.send("Input.dispatchTouchEvent", {type: "touchStart", touchPoints: [spot]});
            await this.send("Input.dispatchTouchEvent", {type: "touchEnd", touchPoints: []});
            return;
        }
        for (const type of ["mousePressed", "mouseReleased"])
            await this.send("Input.dispatchMouseEvent", {type, ...spot, button: "left", clickCount: 1});
    }

    async download(selector, name) {
        rmSync(name, {force: true});
        await this.click(selector);
        await until(() => existsSync(name) && readFileSync(name).length > 0);
        return readFileSync(name, "utf8");
    }

    async upload(selector, path) {
        const {root} = await this.send("DOM.getDocument");
        const {nodeId} = await this.send("DOM.querySelector", {nodeId: root.nodeId, selector});
        await this.send("DOM.setFileInputFiles", {nodeId, files: [resolve(path)]});
    }

    // No page may be wider than the screen.
    async look(name) {
        assert.equal(await this.value("document.documentElement.scrollWidth <= innerWidth && innerWidth"),
                     this.touch ? 360 : 1200);
        if (!process.env.SCREENSHOTS)
            return;
        const {data} = await this.send("Page.captureScreenshot", {captureBeyondViewport: true});
        writeFileSync(resolve(process.env.SCREENSHOTS, `${name}.png`), data, "base64");
    }
}

export async function withBrowser(test) {
    const browser = new Browser();
    const ended = new Promise((done) => browser.child.on("exit", done));
    try {
        await browser.start();
        await test(browser);
        assert.deepEqual(browser.faults, []);
    } finally {
        browser.child.stdio[3].end();
        await ended;
    }
}
