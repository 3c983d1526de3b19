// Plays the web packages in Chromium: once with JSPI, and once as a browser that lacks it.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {after, afterEach, before, beforeEach, describe, it} = require('node:test');
const {gzipSync} = require('node:zlib');
const {Player, Site, launchChromium} = require('./browser.js');
const {checkSameAsHere} = require('./everywhere.js');
const {checkProbePicture, coloursIn, isQuick, menu, packageStarter, packages, results, scratch, unpack} =
    require('./support.js');

/** @param {string[]} files */
const compressedSize = (files) => files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(file)).length, 0);
/** @param {string} output The sandbox's last words. */
const heroX = (output) => Number(/\| x ([\d.]+) \|/.exec(output)?.[1]);

describe('the web packages', () => {
    const site = new Site();
    /** @type {import('playwright-core').Browser} */
    let browser;
    before(async () => {
        for (const game of ['strata_sandbox', 'strata_probe'])
            site.folders[game] = unpack(path.join(packages, `${game}-web.zip`));
        if (!isQuick) site.folders.my_game = unpack(path.join(packageStarter('web'), 'my_game-web.zip'));
        await site.start();
        browser = await launchChromium();
    });
    after(async () => {
        await browser?.close();
        site.server.close();
    });

    for (const build of isQuick ? ['jspi'] : ['jspi', 'asyncify']) describe(`with ${build}`, () => {
        /** @type {Player} */
        let player;
        beforeEach(async () => {
            const context = await browser.newContext({viewport: {width: 854, height: 480}, hasTouch: true});
            player = new Player(context, site, build);
            site.requests = [];
        });
        afterEach(() => player.context.close());

        /** @param {string} words */
        async function probe(words) {
            await player.open('strata_probe', words.split(' '));
            return player.finish();
        }

        it('downloads one build of the code, which is small', async (test) => {
            await player.open('strata_sandbox', ['--list']);
            assert.match(await player.finish(), /platformer/);
            const code = site.requests.filter((file) => /\.(js|wasm)$/.test(file));
            assert.deepEqual(code.map((file) => file.includes('-asyncify.')), [build !== 'jspi', build !== 'jspi']);
            test.diagnostic(`the sandbox's code is ${compressedSize(code)} bytes compressed`);
            if (build === 'jspi') assert.ok(compressedSize(code) <= 3_000_000);
        });

        it('plays by keys, saves by a click, follows the page, and continues after a reload', async () => {
            await player.open('strata_sandbox', ['--frames', '1']);
            const start = heroX(await player.finish());
            await player.open('strata_sandbox');
            await player.frames(3);
            await player.hold('ArrowRight', 40);
            await player.frames(20);
            await player.screenshot('playing');
            await player.page.setViewportSize({width: 1100, height: 400});
            await player.frames(3);
            assert.deepEqual(await player.canvasSize(), [1100, 400]);
            assert.ok(coloursIn(await player.screenshot('resized'), [400, 100, 700, 390]).length > 20);
            await player.page.setViewportSize({width: 854, height: 480});

            await player.hold('Escape');
            await player.click(427, menu.save);
            await player.frames(3);
            await player.screenshot('saved');
            fs.writeFileSync(path.join(results, 'web.save'),
                             await player.file('/libsdl/strata/sandbox/platformer.save'));
            await player.click(427, menu.quit);
            const saved = heroX(await player.finish());
            assert.ok(saved > start + 10, `it ran from ${start} to ${saved}`);

            for (const goesOn of [false, true]) {
                player.output = '';
                await player.page.reload();
                await player.frames(3);
                await player.screenshot('reloaded');
                if (goesOn) {
                    await player.click(427, menu.continue);
                    await player.frames(3);
                    await player.hold('ArrowRight', 30);
                    await player.screenshot('continued');
                    await player.hold('Escape');
                }
                await player.click(427, goesOn ? menu.quit : menu.quitAtOnce);
                const x = heroX(await player.finish());
                assert.ok(goesOn ? x > saved : x === saved, `it was saved at ${saved}, and is at ${x}`);
            }
        });

        it('sounds from the first touch on', async () => {
            // The page reports by itself, since a question from Playwright would count as the player's consent.
            const listen = () => setInterval(() => {
                const sdl = window.Module?.SDL2;
                if (!sdl?.audio?.scriptProcessorNode || !window.isWaiting) return;
                /** @type {AnalyserNode} */
                const meter = Reflect.get(sdl, 'meter') ?? sdl.audioContext.createAnalyser();
                Reflect.set(sdl, 'meter', meter);
                sdl.audio.scriptProcessorNode.connect(meter);
                const samples = new Float32Array(meter.fftSize);
                meter.getFloatTimeDomainData(samples);
                console.log(`sound: ${sdl.audioContext.state} ${Math.max(...samples) > 0.01 ? 'loud' : 'silent'}`);
            }, 50);
            await player.open('strata_sandbox', [], {}, (page) => page.addInitScript(listen));
            const said = (/** @type {string} */ text) =>
                player.page.waitForEvent('console', (message) => message.text().startsWith(text));
            assert.equal((await said('sound:')).text(), 'sound: suspended silent');
            await player.page.touchscreen.tap(400, 100);
            await said('sound: running loud');
        });

        it('draws lights, materials and shaped text, feels touches, and comes back from fullscreen', async () => {
            await player.open('strata_probe', ['show']);
            await player.frames(3);
            assert.equal(await player.page.title(), 'Strata');
            checkProbePicture(await player.screenshot('probe'));
            for (const isFull of [true, false]) {
                await player.hold('f');
                await player.page.waitForFunction(`Boolean(document.fullscreenElement) === ${isFull}`,
                                                  null, {polling: 50});
            }
            await player.page.setViewportSize({width: 427, height: 240});
            await player.frames(3);
            assert.deepEqual(await player.canvasSize(), [427, 240]);
            await player.page.touchscreen.tap(100, 50);
            await player.frames(3);
            await player.page.keyboard.down('Escape');
            assert.equal(await player.finish(), 'touch 20 10\n');

            for (const scene of ['lights --set count=20', 'interface']) {
                await player.open('strata_sandbox',
                                  [...scene.split(' '), '--frames', '1', '--screenshot', '/tmp/last.png']);
                assert.match(await player.finish(), /on opengles2 with shaders/);
                const picture = await player.file('/tmp/last.png');
                fs.writeFileSync(path.join(results, `web-${build}-${scene.split(' ')[0]}.png`), picture);
                assert.ok(coloursIn(picture).length > 1000);
            }
        });

        it('keeps what is written, however and wherever, and forgets what is deleted', async () => {
            assert.equal(await probe('stream /plain write a 10 write b 20 write a 30 remove b'), '');
            assert.match(await probe('size a size /plain size b size /draft'),
                         /^30\n5\nerror: .*not exist\nerror: .*not exist\n$/);
        });

        it('reports a full storage, and keeps the old file', async () => {
            const words = 'write slot 1000 write slot 3000000 size slot'.split(' ');
            await player.open('strata_probe', words, {}, async (page) => {
                const session = await player.context.newCDPSession(page);
                await session.send('Storage.overrideQuotaForOrigin', {origin: site.origin, quotaSize: 500_000});
            });
            assert.match(await player.finish(), /^platform: .*slot: .*the browser's storage is full\n1000\n$/);
            assert.equal(await probe('size slot'), '1000\n');
        });

        it('reports a refused storage, and replaces nothing that it could not read', async () => {
            await probe('write slot 1000');
            for (const refused of [[2, 3], [1]]) {
                const refuse = (/** @type {number[]} */ calls) => {
                    const open = indexedDB.open.bind(indexedDB);
                    let call = 0;
                    indexedDB.open = (...words) => {
                        if (calls.includes(++call)) throw new DOMException('Denied.', 'SecurityError');
                        return open(...words);
                    };
                };
                await player.open('strata_probe', 'write slot 5 remove slot'.split(' '), {},
                                  (page) => page.addInitScript(refuse, refused));
                assert.match(await player.finish(), /^platform: .*slot: .*refuses to store it.*SecurityError/);
                assert.equal(await probe('size slot'), '1000\n');
            }
        });

        it('tells the player of a save that fails in a tick', async () => {
            let told = '';
            await player.open('strata_probe', ['autosave', 'slot'], {}, async (page) => {
                page.on('dialog', (dialog) => ((told = dialog.message()), dialog.accept()));
                await page.addInitScript(() => {
                    indexedDB.open = () => { throw new DOMException('Denied.', 'SecurityError'); };
                });
            });
            await player.finish();
            assert.match(told, /^Probe <&>.*slot: .*refuses to store it/s);
            assert.doesNotMatch(told, /error\.log/);
        });

        it('shows its progress, and names what is missing', async () => {
            await player.open('strata_probe', ['lack']);
            assert.match(await player.ending(), /has stopped.*images\/absent\.png.*does not exist/s);
            await player.screenshot('error');
            assert.match(String(await player.file('/libsdl/strata_probe/error.log')), /absent\.png/);

            /** @type {(route: import('playwright-core').Route) => void} */
            let hold = () => {};
            /** @type {Promise<import('playwright-core').Route>} */
            const held = new Promise((resolve) => (hold = resolve));
            await player.open('strata_sandbox', [], {}, (page) => page.route(/\.data/, hold));
            await player.page.waitForFunction(() => (document.querySelector('progress')?.position ?? 0) > 0.3);
            await player.screenshot('loading');
            await (await held).fulfill({status: 404});
            assert.match(await player.ending(), /strata_sandbox\.data is missing/);
        });

        checkSameAsHere('web', async (game, words, {give, take} = {}) => {
            await player.open(game, words, give ? {[give]: fs.readFileSync(path.join(scratch, give))} : {});
            const output = await player.finish();
            if (take) fs.writeFileSync(path.join(scratch, take), await player.file(take));
            return output;
        });

        it('runs the starter', {skip: isQuick}, async (test) => {
            await player.open('my_game');
            await player.frames(30);
            const standing = await player.screenshot('starter');
            assert.ok(coloursIn(standing, [60, 360, 140, 440]).length > 4, 'the hero is at the start');
            await player.hold('ArrowRight', 60);
            const ran = await player.screenshot('starter-ran');
            assert.equal(coloursIn(ran, [60, 360, 110, 430]).length, 1, 'he has left');
            test.diagnostic(`the starter's download is ${compressedSize(site.requests)} bytes compressed`);
            if (build === 'jspi') assert.ok(compressedSize(site.requests) <= 1_000_000);
        });
    });
});
