// Plays the Windows packages under Wine.
const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const {after, before, describe, it} = require('node:test');
const {Display, checkDesktop} = require('./desktop.js');
const {packageStarter, packages, run, scratch, unpack} = require('./support.js');

describe('the Windows packages', () => {
    const display = new Display();
    const prefix = path.join(scratch, 'wine');
    const work = path.join(scratch, 'work');
    // Wine would offer to download the two that are switched off.
    const wine = () => ['env', `DISPLAY=${display.name}`, `WINEPREFIX=${prefix}`, 'WINEDEBUG=-all', 'LC_ALL=C.UTF-8',
                        'WINEDLLOVERRIDES=mscoree,mshtml=', 'SDL_AUDIODRIVER=dummy'];
    /** @type {Record<string, string>} */
    const folders = {};
    let starter = '';

    before(async () => {
        starter = packageStarter('windows');
        const sources = {my_game: starter, strata_sandbox: packages, strata_probe: packages};
        for (const [game, folder] of Object.entries(sources))
            folders[game] = path.join(unpack(path.join(folder, `${game}-windows.zip`)), `${game}-windows`);
        fs.mkdirSync(work);
        fs.mkdirSync(prefix);
        await display.start();
        run([...wine(), 'wineserver', '--persistent'], {stdio: 'ignore'});
        run([...wine(), 'wineboot', '--init'], {stdio: 'ignore'});
    });
    after(() => {
        spawnSync('env', [...wine().slice(1), 'wineserver', '--kill']);
        display.server.kill();
    });

    it("has an icon, no console, and no DLL but Windows' own", () => {
        const headers = run(['x86_64-w64-mingw32-objdump', '-p', path.join(folders.my_game, 'my_game.exe')]);
        assert.match(headers, /Windows GUI/);
        assert.doesNotMatch(headers, /DLL Name: (lib|SDL)/);
        assert.match(headers, /Entry: ID: 0x000003.*Entry: ID: 0x00000e/s, 'an icon, and the list of icons');
    });

    it('refuses names that Windows cannot unpack, and needs no locale for the others', () => {
        const game = path.resolve(starter, '../..');
        const build = () => spawnSync('cmake', ['--build', '--preset', 'windows'],
                                      {cwd: game, encoding: 'utf8', env: {...process.env, LC_ALL: 'C'}});
        for (const name of ['Hero.png', 'what?.txt', 'aux.txt', 'münze.txt']) {
            fs.writeFileSync(path.join(game, 'assets', name), '');
            const {status, stdout} = build();
            fs.rmSync(path.join(game, 'assets', name));
            if (name === 'münze.txt') assert.equal(status, 0, stdout);
            else assert.ok(status !== 0 && stdout.includes(name), stdout);
        }
    });

    checkDesktop('windows', {
        display,
        folderOf: (game) => folders[game],
        command: (game) => [...wine(), 'wine', path.join(folders[game], `${game}.exe`)],
        work: () => work,
        home: () => path.join(prefix, 'drive_c/users'),
    });
});
