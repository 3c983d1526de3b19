// The checks that every platform's packages must pass: they play, decode and load exactly as this machine's build does.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {it} = require('node:test');
const {packages, results, runHere, scratch} = require('./support.js');

/** @param {string} file Of the sandbox's --stats. */
const hashIn = (file) => /"state_hash": (\d+)/.exec(fs.readFileSync(path.join(scratch, file), 'utf8'))?.[1];

/**
 * Checks that the platformer goes on from a save to the same hash there and here.
 * @param {import('./support.js').Runner} runThere
 * @param {string} save
 */
async function checkGameSave(runThere, save) {
    fs.copyFileSync(save, path.join(scratch, 'game.save'));
    const words = ['--headless', '--frames', '3', '--set', 'save=game.save', '--stats'];
    const status = await runHere('strata_sandbox', [...words, 'here.json']);
    assert.ok(fs.existsSync(path.join(scratch, 'game.save')), `${save} was set aside as unreadable: ${status}`);
    await runThere('strata_sandbox', [...words, 'there.json'], {give: 'game.save', take: 'there.json'});
    assert.equal(hashIn('there.json'), hashIn('here.json') ?? 'a hash', save);
}

/**
 * @param {string} platform
 * @param {import('./support.js').Runner} runThere
 */
function checkSameAsHere(platform, runThere) {
    // The adventure is played to its end.
    const lengths = {platformer: 300, survivors: 300, tactics: 300, 'open-world': 300, adventure: 12_000};
    for (const [game, ticks] of Object.entries(lengths)) {
        it(`plays a replay of ${game} to the same hashes`, async () => {
            const replay = `${game}.replay`;
            const drawn = 30;
            const words = ['--headless', '--skip', String(ticks - drawn)];
            if (!fs.existsSync(path.join(scratch, replay))) {
                await runHere('strata_sandbox', [game, ...words, '--frames', String(drawn), '--set', 'autoplay=1',
                                                 '--record', replay, '--hash-interval', '20',
                                                 '--stats', `${game}.json`]);
            }
            const output = await runThere('strata_sandbox', [...words, '--replay', replay, '--stats', 'there.json'],
                                          {give: replay, take: 'there.json'});
            assert.match(output, new RegExp(`Replayed ${ticks} of ${ticks} ticks; no hash differed`));
            if (game === 'adventure') assert.match(output, /won 1/);
            assert.equal(hashIn('there.json'), hashIn(`${game}.json`) ?? 'a hash');
        });
    }

    it('loads a save from here, and writes one that loads here', async () => {
        const hash = await runHere('strata_probe', ['save', 'here.save']);
        assert.match(hash, /^hash \d+\n$/);
        assert.equal(await runThere('strata_probe', ['load', 'here.save'], {give: 'here.save'}), hash);
        assert.equal(await runThere('strata_probe', ['save', 'there.save'], {take: 'there.save'}), hash);
        assert.equal(await runHere('strata_probe', ['load', 'there.save']), hash);
    });

    it("goes on from the platformer's save of each platform that has been checked", async () => {
        const saves = fs.readdirSync(results).filter((name) => name.endsWith('.save'));
        assert.ok(saves.includes(`${platform}.save`));
        for (const name of saves) await checkGameSave(runThere, path.join(results, name));
    });

    it('decodes images, sounds and text alike', async () => {
        const expected = await runHere('strata_probe', ['decode']);
        assert.match(expected, /rgba16\.png \d+.*tone\.mp3 \d+.*größe 🙂.*cp1251 aДй.*Thai \d+/s);
        assert.equal(await runThere('strata_probe', ['decode']), expected);
    });

    it('carries the notices, and the source of what is under the LGPL', () => {
        const folder = path.join(packages, `strata_sandbox-${platform}`);
        const notices = fs.readFileSync(path.join(folder, 'NOTICES.txt'), 'utf8');
        assert.match(notices, /The FreeType Project.*Lesser General Public License/s);
        const named = [...notices.matchAll(/licenses\/[-\w/]+/g)];
        assert.ok(named.length > 20);
        for (const [name] of named) assert.notDeepEqual(fs.readdirSync(path.join(folder, name)), [], name);
        assert.match(fs.readdirSync(path.join(folder, 'licenses/mpg123/source')).join(), /orig\.tar/);
    });
}

module.exports = {checkSameAsHere};
