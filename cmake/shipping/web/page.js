// The page of a packaged game. It downloads the build that the browser can run, starts it, and says why it stopped.

/** @typedef {{url: string, size: number}} Download */
/** @typedef {{script: Download, code: Download}} Build */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = element('canvas');
const progress = /** @type {HTMLProgressElement} */ (element('progress'));

/** @type {{name: string, jspi: Build, asyncify: Build | null, assets: Download, files: [string, number][]}} */
const game = JSON.parse(element('game').textContent ?? '');

/** @type {string[]} The last lines of the game's standard error. */
const complaints = [];
let hasStopped = false;

/** @param {string} message */
function stop(message) {
    if (hasStopped) return;
    hasStopped = true;
    if (document.fullscreenElement) document.exitFullscreen();
    element('message').textContent = message;
    progress.hidden = true;
    element('again').hidden = false;
    element('cover').hidden = false;
}

/** @param {unknown} thrown What has left the game's code. */
function stopFor(thrown) {
    // A browser that refuses something, such as fullscreen, does not stop the game.
    if (hasStopped || thrown == null || thrown instanceof DOMException || thrown instanceof TypeError) return;
    const isCpp = !(thrown instanceof Error);
    const [type, what] = isCpp ? (window.Module?.getExceptionMessage?.(thrown) ?? []) : [];
    const message = what ?? type ?? String(thrown);
    stop(`The game has stopped.\n\n${message}`);
    if (isCpp) window.Module?.ccall?.('strata_log_uncaught', null, ['string'], [message]);
}

/** @param {Download} file */
async function download({url, size}) {
    const name = url.split('?')[0];
    const response = await fetch(url).catch(() => {
        const isLocal = location.protocol === 'file:';
        throw new Error(isLocal ? 'It has to be opened from a web server.' : `${name} did not arrive.`);
    });
    if (!response.ok || !response.body) throw new Error(`${name} is missing (status ${response.status}).`);
    const pieces = [];
    let left = size;
    for (const reader = response.body.getReader(); ;) {
        const {value} = await reader.read();
        if (!value) return new Blob(pieces);
        pieces.push(value);
        progress.value += Math.min(value.length, left);
        left -= Math.min(value.length, left);
    }
}

/** @returns {Promise<[string, Uint8Array][]>} */
async function downloadAssets() {
    const packed = await download(game.assets);
    // Some servers notice that the file is compressed, and have the browser undo that.
    const heading = 'Strata\n';
    const isPlain = (await packed.slice(0, heading.length).text()) === heading;
    const plain = isPlain ? packed.stream() : packed.stream().pipeThrough(new DecompressionStream('gzip'));
    const bytes = new Uint8Array(await new Response(plain).arrayBuffer().catch(() => new ArrayBuffer(0)));
    let end = heading.length;
    /** @type {[string, Uint8Array][]} */
    const files = game.files.map(([name, size]) => [name, bytes.subarray(end, (end += size))]);
    if (end !== bytes.length) throw new Error(`${game.name}.data is damaged, or from another release.`);
    return files;
}

async function start() {
    const build = 'Suspending' in WebAssembly ? game.jspi : game.asyncify;
    if (!build || !window.DecompressionStream) throw new Error('It needs a newer browser.');
    progress.max = build.script.size + build.code.size + game.assets.size;
    const [script, code, assets] =
        await Promise.all([download(build.script), download(build.code), downloadAssets()]);
    const compiled = await WebAssembly.compile(await code.arrayBuffer());

    /** @type {GameModule} */
    const module = {
        ...window.Module,  // a host's own settings, such as `arguments`
        canvas,
        strataGame: game.name,
        strataAssets: assets,
        instantiateWasm(imports, receive) {
            WebAssembly.instantiate(compiled, imports).then(receive, stopFor);
            return {};
        },
        onRuntimeInitialized() {
            element('cover').hidden = !hasStopped;
            canvas.focus();
        },
        printErr(line) {
            console.error(line);
            if (complaints.push(line) > 8) complaints.shift();
        },
        onExit(status) {
            stop(status === 0 ? 'The game has ended.' : `The game has stopped.\n\n${complaints.join('\n')}`);
        },
    };
    window.Module = module;
    addEventListener('error', (event) => stopFor(event.error));
    addEventListener('unhandledrejection', (event) => stopFor(event.reason));
    document.body.append(Object.assign(document.createElement('script'), {text: await script.text()}));
}

element('again').addEventListener('click', () => location.reload());
canvas.addEventListener('contextmenu', (event) => event.preventDefault());
// SDL cancels the click that would give a frame, such as itch.io's, the keyboard.
canvas.addEventListener('pointerdown', () => {
    window.focus();
    canvas.focus();
});
canvas.addEventListener('webglcontextlost', () => stop('The browser has taken the graphics card away from the game.'));
start().catch((error) => stop(`The game cannot start. ${error.message}`));
