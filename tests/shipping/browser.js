// Drives headless Chromium on games that are served from folders, on loopback.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const {chromium} = require('playwright-core');
const {results, run} = require('./support.js');

/** Serves the folders by their keys, and remembers what was asked for. */
class Site {
    /** @type {Record<string, string>} */
    folders = {};
    /** @type {string[]} */
    requests = [];
    server = http.createServer((request, response) => {
        const [, game, ...names] = decodeURIComponent(new URL(request.url ?? '', this.origin).pathname).split('/');
        const file = path.join(this.folders[game] ?? '', ...names);
        if (!this.folders[game] || names.includes('..') || !fs.existsSync(file))
            return void response.writeHead(404).end();
        this.requests.push(file);
        response.writeHead(200, file.endsWith('.html') ? {'content-type': 'text/html'} : {}).end(fs.readFileSync(file));
    });

    async start() {
        await new Promise((resolve) => this.server.listen(0, '127.0.0.1', () => resolve(null)));
    }

    get origin() {
        return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (this.server.address()).port}`;
    }
}

function launchChromium() {
    return chromium.launch({
        executablePath: process.env.STRATA_CHROMIUM ?? run(['sh', '-c', 'command -v chromium']).trim(),
        args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', '--no-first-run',
               '--disable-background-networking', '--disable-component-update', '--disable-sync',
               '--autoplay-policy=document-user-activation-required'],
    });
}

/**
 * Runs in the page. The game gets a frame only while `framesLeft` lasts, and each is a tick long, so a check does not
 * depend on the machine's speed. Filling pixels without a graphics card is slow, so only the last of them is drawn.
 * @param {boolean} isHeadless
 */
function takeOverFrames(isHeadless) {
    let now = 0;
    performance.now = () => now;
    window.framesLeft = 0;
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (then) => {
        // Playwright asks for frames too, but only the game hands over a promise's own function.
        if (!String(then).includes('[native code]')) return request(then);
        const tryFrame = () => {
            window.isWaiting = window.framesLeft === 0;
            if (window.isWaiting) return void request(tryFrame);
            --window.framesLeft;
            then(now += 1000 / 60);
        };
        return request(tryFrame);
    };

    /** @type {(owner: any, name: string) => void} */
    const spare = (owner, name) => {
        const draw = owner[name].bind(owner);
        owner[name] = (/** @type {unknown[]} */ ...words) => {
            if (!isHeadless && [0, Infinity].includes(window.framesLeft)) draw(...words);
        };
    };
    const {getExtension} = WebGLRenderingContext.prototype;
    const spared = new WeakSet();
    Reflect.set(WebGLRenderingContext.prototype, 'getExtension', /** @this {object} */ function(name = '') {
        const extension = Reflect.apply(getExtension, this, [name]);
        if (name !== 'ANGLE_instanced_arrays' || spared.has(this)) return extension;
        spared.add(this);
        spare(extension, 'drawElementsInstancedANGLE');
        spare(this, 'drawArrays');
        spare(this, 'clear');
        return extension;
    });
}

/** A player with storage of their own. */
class Player {
    output = '';

    /**
     * @param {import('playwright-core').BrowserContext} context
     * @param {Site} site
     * @param {string} build Either jspi or asyncify.
     */
    constructor(context, site, build) {
        this.context = context;
        this.site = site;
        this.build = build;
        /** @type {import('playwright-core').Page | undefined} */
        this.tab = undefined;
    }

    get page() {
        assert.ok(this.tab);
        return this.tab;
    }

    /**
     * Closes the page, if there is one, and opens a game.
     * @param {string} game
     * @param {string[]} [words] Its arguments.
     * @param {Record<string, Buffer>} [files] To be found in its working folder.
     * @param {(page: import('playwright-core').Page) => Promise<unknown>} [prepare]
     */
    async open(game, words = [], files = {}, prepare = async () => {}) {
        await this.tab?.close();
        this.tab = await this.context.newPage();
        this.output = '';
        this.page.setDefaultTimeout(600_000);
        this.page.on('console', (message) => (this.output += message.type() === 'log' ? `${message.text()}\n` : ''));
        const encoded = Object.entries(files).map(([name, bytes]) => [name, bytes.toString('base64')]);
        await this.page.addInitScript(({words, encoded, build}) => {
            if (build !== 'jspi')
                for (const name of ['Suspending', 'promising']) Reflect.deleteProperty(WebAssembly, name);
            const place = () => encoded.forEach(([name, text]) =>
                Module.FS?.writeFile(name, Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))));
            window.Module = {arguments: words, preRun: [place]};
        }, {words, encoded, build: this.build});
        await this.page.addInitScript(takeOverFrames, words.includes('--headless'));
        await prepare(this.page);
        await this.page.goto(`${this.site.origin}/${game}/index.html`);
    }

    /** @param {number} count */
    async frames(count) {
        await this.page.evaluate((count) => (window.framesLeft = count), count);
        const message = () => document.getElementById('message')?.textContent;
        const isDone = `(!window.framesLeft && window.isWaiting) || (${message})()`;
        await this.page.waitForFunction(isDone, null, {polling: 20});
        assert.equal(await this.page.evaluate(message), '');
    }

    /** @param {string} key */
    async hold(key, frames = 3) {
        await this.page.keyboard.down(key);
        await this.frames(frames);
        await this.page.keyboard.up(key);
        await this.frames(3);
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    async click(x, y) {
        await this.page.mouse.move(x, y);
        await this.frames(3);
        await this.page.mouse.down();
        await this.frames(3);
        await this.page.mouse.up();
    }

    /** Waits for the game to stop, and returns what the page says. */
    async ending() {
        await this.page.evaluate(() => (window.framesLeft = Infinity));
        await this.page.waitForFunction(() => document.getElementById('message')?.textContent, null, {polling: 50});
        return this.page.innerText('#message');
    }

    /** Waits for the game to end well, and returns what it has printed. */
    async finish() {
        assert.equal(await this.ending(), 'The game has ended.');
        return this.output;
    }

    /** @param {string} name */
    screenshot(name) {
        return this.page.screenshot({path: path.join(results, `web-${this.build}-${name}.png`)});
    }

    /** @param {string} name */
    async file(name) {
        const bytes = await this.page.evaluate((name) => [...Module.FS?.readFile(name) ?? []].join(), name);
        return Buffer.from(bytes.split(',').map(Number));
    }

    canvasSize() {
        return this.page.$eval('canvas', (canvas) => [canvas.width, canvas.height]);
    }
}

module.exports = {Player, Site, launchChromium};
