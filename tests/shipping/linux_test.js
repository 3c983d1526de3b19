// Plays the Linux packages in a bare Debian that has only a display's libraries. Making and entering that takes root.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {after, before, describe} = require('node:test');
const {Display, checkDesktop} = require('./desktop.js');
const {packageStarter, packages, results, run, unpack} = require('./support.js');

const asRoot = process.getuid?.() === 0 ? [] : ['sudo'];
const bare = path.join(results, 'bare-debian');
const visit = path.join(bare, 'tmp/visit');

function makeBareDebian() {
    if (fs.existsSync(path.join(bare, 'tmp/ready'))) return;
    const known = run(['apt-get', 'indextargets', '--format', '$(REPO_URI)', 'Origin: Debian', 'Label: Debian']);
    run([...asRoot, 'debootstrap', '--variant=minbase', '--include=libx11-6,libxext6,libgl1,libgl1-mesa-dri',
         'bookworm', bare, process.env.STRATA_DEBIAN_MIRROR ?? known.split('\n')[0]]);
    fs.writeFileSync(path.join(bare, 'tmp/ready'), '');
}

describe('the Linux packages', () => {
    const display = new Display();
    /** @type {Record<string, string>} */
    const folders = {};

    before(async () => {
        makeBareDebian();
        const installed = fs.readFileSync(path.join(bare, 'var/lib/dpkg/status'), 'utf8');
        assert.doesNotMatch(installed, /^Package: (libsdl|.*-dev$)/m);
        fs.rmSync(visit, {recursive: true, force: true});
        fs.mkdirSync(visit);
        const sources = {my_game: packageStarter('linux'), strata_sandbox: packages, strata_probe: packages};
        for (const [game, folder] of Object.entries(sources))
            folders[game] = path.join(unpack(path.join(folder, `${game}-linux.tar.gz`), visit), `${game}-linux`);
        await display.start();
    });
    after(() => display.server.kill());

    checkDesktop('linux', {
        display,
        folderOf: (game) => folders[game],
        // It reaches the display through an abstract socket, which is no file.
        command: (game) => [...asRoot, 'unshare', `--root=${bare}`, '--wd=/tmp/visit', '--mount-proc',
                            `--setuid=${process.getuid?.()}`, `--setgid=${process.getgid?.()}`,
                            'env', '--ignore-environment', 'HOME=/tmp/visit', `DISPLAY=${display.name}`,
                            `/${path.relative(bare, folders[game])}/${game}`],
        work: () => visit,
        home: () => visit,
    });
});
