// Plays a desktop's packages in a real window, on a display of their own.
const assert = require('node:assert/strict');
const {spawn, spawnSync} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const {it} = require('node:test');
const {setTimeout: sleep} = require('node:timers/promises');
const {PNG} = require('pngjs');
const {checkSameAsHere} = require('./everywhere.js');
const {checkProbePicture, coloursIn, menu, results, run, scratch} = require('./support.js');

/** An X server whose screen is just as large as a game's window. */
class Display {
    name = '';
    server =
        spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '854x480x24', '-fbdir', scratch, '-nocursor', '-noreset']);

    async start() {
        this.name = `:${String((await once(this.server.stdout, 'data'))[0]).trim()}`;
    }

    /** @param {string} words For xdotool. */
    input(words) {
        return run(['xdotool', ...words.split(' ')], {env: {...process.env, DISPLAY: this.name}});
    }

    /** There is no window manager to do this. */
    focusWindow() {
        this.input('mousemove 427 240 search --onlyvisible --name . windowfocus');
    }

    /** The server keeps its screen as an XWD file, which ends with the pixels. */
    picture() {
        const png = new PNG({width: 854, height: 480});
        const pixels = fs.readFileSync(path.join(scratch, 'Xvfb_screen0')).subarray(-png.data.length);
        for (let at = 0; at < pixels.length; at += 4)
            png.data.set([pixels[at + 2], pixels[at + 1], pixels[at], 255], at);
        return PNG.sync.write(png);
    }
}

/**
 * @param {string} what
 * @param {() => boolean} holds
 */
async function until(what, holds) {
    for (let tries = 0; !holds(); ++tries) {
        assert.ok(tries < 300, `it never came about that ${what}`);
        await sleep(200);
    }
}

/**
 * @typedef {object} Desktop
 * @property {Display} display
 * @property {(game: string) => string} folderOf Where a package is unpacked.
 * @property {(game: string) => string[]} command What starts it there, in the working folder.
 * @property {() => string} work The working folder.
 * @property {() => string} home A folder somewhere above the players' folders.
 */

/**
 * @param {string} platform
 * @param {Desktop} desktop
 */
function checkDesktop(platform, {display, folderOf, command, work, home}) {
    /** @param {string} name */
    function screenshot(name) {
        const picture = display.picture();
        fs.writeFileSync(path.join(results, `${platform}-${name}.png`), picture);
        return picture;
    }

    /**
     * Starts a game, waits until it has drawn something, and stops it after `play`.
     * @param {string} game
     * @param {string[]} words
     * @param {(ended: Promise<unknown[]>) => Promise<void>} play
     */
    async function playing(game, words, play) {
        const [program, ...rest] = [...command(game), ...words];
        const child = spawn(program, rest, {cwd: work(), stdio: 'ignore', timeout: 300_000, killSignal: 'SIGKILL'});
        const ended = once(child, 'exit');
        try {
            await until('a window is drawn', () => coloursIn(display.picture()).length > 2);
            display.focusWindow();
            await play(ended);
        } finally {
            child.kill();
            await ended;
            await until('the window has gone', () => coloursIn(display.picture()).length === 1);
        }
    }

    /** @param {string} name */
    const playersFile = (name) => run(['find', home(), '-name', name]).trim();

    it('runs the starter', () => playing('my_game', [], async () => {
        const start = [60, 360, 140, 430];
        await until('the hero is at the start', () => coloursIn(display.picture(), start).length > 4);
        screenshot('starter');
        display.input('keydown Right');
        await until('he has left', () => coloursIn(display.picture(), start).length === 1);
        display.input('keyup Right');
    }));

    it('names a missing asset in a dialog and in a log', async () => {
        fs.rmSync(path.join(folderOf('my_game'), 'assets/hero.png'));
        await playing('my_game', [], async (ended) => {
            await sleep(1000);
            screenshot('error');
            display.input('key Return');
            assert.deepEqual(await Promise.race([ended, sleep(30_000, 'still running', {ref: false})]), [1, null]);
        });
        assert.match(fs.readFileSync(playersFile('error.log'), 'utf8'), /hero\.png" does not exist/);
    });

    it('reports an error that is thrown again', () => {
        const [program, ...words] = command('strata_probe');
        words.splice(words.findIndex((word) => word.startsWith('DISPLAY=')), 0, 'SDL_VIDEODRIVER=dummy');
        const {status, stderr} = spawnSync(program, [...words, 'lack'], {cwd: work(), encoding: 'utf8'});
        assert.equal(status, 1);
        assert.match(stderr, /absent\.png" does not exist/);
    });

    it('draws lights, materials and shaped text', () => playing('strata_probe', ['show'], async () => {
        await until('the text is drawn', () => coloursIn(display.picture(), [480, 260, 854, 380]).length > 50);
        checkProbePicture(screenshot('probe'));
    }));

    it('plays the sandbox, and saves by a click', () => playing('strata_sandbox', [], async () => {
        await until('the game is drawn', () => coloursIn(display.picture()).length > 100);
        display.input('keydown Right sleep 1 keyup Right');
        screenshot('playing');
        display.input('key Escape');
        await until('the menu is open', () => coloursIn(display.picture(), menu.blank).length === 1);
        display.input(`mousemove 427 ${menu.save} sleep 0.5 mousedown 1 sleep 0.5 mouseup 1`);
        await until('it has saved', () => playersFile('platformer.save') !== '');
        await sleep(1000);
        screenshot('saved');
        fs.copyFileSync(playersFile('platformer.save'), path.join(results, `${platform}.save`));
    }));

    checkSameAsHere(platform, async (game, words, {give, take} = {}) => {
        if (give) fs.copyFileSync(path.join(scratch, give), path.join(work(), give));
        const output = run([...command(game), ...words], {cwd: work()});
        if (take) fs.copyFileSync(path.join(work(), take), path.join(scratch, take));
        return output;
    });
}

module.exports = {Display, checkDesktop};
