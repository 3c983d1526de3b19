// What the checks of all three platforms share: folders, pictures, and what this machine's own build says.
const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {PNG} = require('pngjs');

const root = path.resolve(__dirname, '../..');
const packages = path.join(root, 'build/packages');
/** Screenshots and saves stay here, to be looked at and to be loaded by the other platforms' checks. */
const results = path.join(root, 'build/checks');
fs.mkdirSync(results, {recursive: true});
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'strata-check-'));
process.on('exit', () => fs.rmSync(scratch, {recursive: true, force: true}));

/** CI has no time for the starter, or for the build for browsers without JSPI. */
const isQuick = Boolean(process.env.STRATA_QUICK_PACKAGES);

/** The platformer's menus in a window of 854 by 480: the heights of their buttons, and a box with nothing on it. */
const menu = {save: 271, quit: 331, continue: 256, quitAtOnce: 316, blank: [230, 250, 290, 320]};

/**
 * Runs a command, which must succeed, and returns its standard output.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
function run([program, ...words], options) {
    const {status, stdout, stderr, error} = spawnSync(program, words, {cwd: scratch, maxBuffer: 1 << 28, ...options});
    assert.equal(status, 0, `${program} ${words.join(' ')}\n${error ?? ''}${stdout ?? ''}${stderr ?? ''}`);
    return String(stdout).replaceAll('\r\n', '\n');
}

/**
 * Unpacks an archive into a folder with an awkward name, which it returns.
 * @param {string} archive
 */
function unpack(archive, parent = scratch) {
    const folder = fs.mkdtempSync(path.join(parent, 'meine Größe '));
    run(['cmake', '-E', 'tar', 'xf', archive], {cwd: folder});
    return folder;
}

/**
 * One platform's way to run a packaged program. `files` names those to give it, and to fetch from it afterwards.
 * @typedef {(program: string, words: string[], files?: {give?: string, take?: string}) => Promise<string>} Runner
 */

/** @type {Runner} Runs the build that the tests use, with the system's libraries. */
async function runHere(program, words) {
    const folder = program === 'strata_sandbox' ? 'bin' : 'tests/shipping';
    return run([path.join(root, 'build/test', folder, program), ...words]);
}

/**
 * The colours of a box in a picture, as "red,green,blue".
 * @param {Buffer} png
 * @param {number[]} [box] Left, top, right and bottom.
 */
function coloursIn(png, box) {
    const {width, height, data} = PNG.sync.read(png);
    const [left, top, right, bottom] = box ?? [0, 0, width, height];
    const colours = new Set();
    for (let y = top; y < bottom; ++y) {
        for (let x = left; x < right; ++x) colours.add(data.subarray((y * width + x) * 4).subarray(0, 3).join());
    }
    return /** @type {string[]} */ ([...colours]);
}

/** @param {Buffer} png What the probe's `show` draws, at 854 by 480. */
function checkProbePicture(png) {
    const at = (/** @type {number} */ x, /** @type {number} */ y) =>
        coloursIn(png, [x, y, x + 1, y + 1])[0].split(',').map(Number);
    assert.ok(at(200, 240)[1] > 200 && at(200, 240)[0] === 0 && at(20, 20)[1] === 0, 'the light is drawn');
    assert.ok(at(640, 120)[0] > 30 && new Set(at(640, 120)).size === 1, 'the material is drawn');
    assert.ok(coloursIn(png, [480, 260, 854, 380]).length > 50, 'the text is drawn');
}

/**
 * Makes the starter's package by its README's command, in a copy outside the checkout, from a repository of the files
 * as they are now. The folder keeps its name from run to run, for the compiler's cache.
 * @param {string} platform
 * @returns {string} The folder of the packages.
 */
function packageStarter(platform) {
    const folder = path.join(os.tmpdir(), `strata-starter-${os.userInfo().uid}-${platform}`);
    const [origin, game] = [path.join(folder, 'origin'), path.join(folder, 'my_game')];
    fs.rmSync(folder, {recursive: true, force: true});
    for (const entry of ['CMakeLists.txt', 'cmake', 'engine'])
        fs.cpSync(path.join(root, entry), path.join(origin, entry), {recursive: true});
    run(['git', 'init', '--initial-branch=main'], {cwd: origin});
    run(['git', 'add', '.'], {cwd: origin});
    const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    run(['git', ...author, 'commit', '-m', 'snapshot'], {cwd: origin});

    fs.cpSync(path.join(root, 'sandbox/starter'), game, {recursive: true});
    const command = `cmake --workflow --preset ${platform}`;
    assert.ok(fs.readFileSync(path.join(game, 'README.md'), 'utf8').includes(command));
    const env = {...process.env, STRATA_URL: origin, CMAKE_CXX_COMPILER_LAUNCHER: 'ccache'};
    run(command.split(' '), {cwd: game, env});

    const notices = fs.readFileSync(path.join(game, `build/packages/my_game-${platform}/NOTICES.txt`), 'utf8');
    assert.match(notices, /SDL_image.*spdlog/s);
    assert.doesNotMatch(notices, /mpg123|FreeType|zlib, under/, 'it has only the libraries of strata::engine');
    return path.join(game, 'build/packages');
}

module.exports =
    {checkProbePicture, coloursIn, isQuick, menu, packageStarter, packages, results, run, runHere, scratch, unpack};
