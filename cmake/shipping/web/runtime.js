// What the engine needs from a browser, as one of Emscripten's libraries. A name with a $ is known without it.
// Emscripten loses a function of the top level that has a comment among its parameters.
addToLibrary({
    strata_await_frame__async: true,
    strata_await_frame__deps: ['$Asyncify'],
    strata_await_frame: () => Asyncify.handleAsync(() => new Promise(requestAnimationFrame)),

    // Stores a file, or deletes it if `size` is negative. Returns null, or why not in a text to be freed.
    strata_store_file__async: true,
    strata_store_file__deps: ['$Asyncify', '$strataStorage', '$stringToNewUTF8', '$UTF8ToString'],
    /** @type {(path: number, bytes: number, size: number) => unknown} */
    strata_store_file: (path, bytes, size) =>
        Asyncify.handleAsync(async () => {
            try {
                await strataStorage.write(UTF8ToString(path), size < 0 ? null : HEAPU8.slice(bytes, bytes + size));
                return 0;
            } catch (error) {
                return stringToNewUTF8(strataStorage.explain(error));
            }
        }),

    // Returns the length of the text, or -1 if the browser does not know the charset or the bytes are not in it.
    strata_to_utf8__deps: ['$UTF8ToString'],
    /** @type {(charset: number, bytes: number, size: number, text: number, room: number) => number} */
    strata_to_utf8: (charset, bytes, size, text, room) => {
        try {
            const decoder = new TextDecoder(UTF8ToString(charset), {fatal: true});
            const decoded = decoder.decode(HEAPU8.subarray(bytes, bytes + size));
            return new TextEncoder().encodeInto(decoded, HEAPU8.subarray(text, text + room)).written;
        } catch {
            return -1;
        }
    },

    // The game's files are in memory, and IndexedDB has a copy of those that it has written.
    $strataStorage__deps: ['$FS', '$PATH', '$addOnPreRun'],
    $strataStorage__postset: 'addOnPreRun(() => strataStorage.start());',
    $strataStorage: {
        /** @type {Promise<unknown> | null} The end of the latest write. */
        queue: null,
        /** @type {unknown} Why the stored files could not be read. */
        unread: null,

        // Games of one site share the players' folders, as on a desktop. Every other path is one game's own.
        keyOf: (/** @type {string} */ path) => [path.startsWith('/libsdl/') ? '' : Module.strataGame ?? '', path],
        lasts: (/** @type {string} */ path) => !/^\/(tmp|dev|proc)\/|\.strata-tmp$/.test(path),

        explain(/** @type {any} */ error) {
            return error?.name === 'QuotaExceededError' ? "the browser's storage is full"
                                                        : `the browser refuses to store it (${error})`;
        },

        // Each gets a new connection, since a browser may close an idle one.
        /** @type {typeof strataStorage.transact} */
        transact: async (mode, work) => {
            /** @type {IDBDatabase} */
            const database = await new Promise((resolve, reject) => {
                const request = indexedDB.open('strata', 1);
                request.onupgradeneeded = () => request.result.createObjectStore('files');
                request.onsuccess = () => resolve(request.result);
                request.onerror = () => reject(request.error);
            });
            await new Promise((resolve, reject) => {
                const transaction = database.transaction('files', mode, {durability: 'strict'});
                transaction.oncomplete = resolve;
                transaction.onabort = () => reject(transaction.error);
                work(transaction.objectStore('files'));
            }).finally(() => database.close());
        },

        // Null deletes. `from` is the name that the file had. A failure changes nothing, since it is one transaction.
        write: async (/** @type {string} */ path, /** @type {Uint8Array | null} */ bytes, from = path) => {
            if (!strataStorage.lasts(path) && !strataStorage.lasts(from)) return;
            // The game has not seen what is stored, so it must not replace it.
            if (strataStorage.unread) throw strataStorage.unread;
            const change = (/** @type {IDBObjectStore} */ files) => {
                if (bytes && strataStorage.lasts(path)) files.put({path, bytes}, strataStorage.keyOf(path));
                if (!bytes || from !== path) files.delete(strataStorage.keyOf(from));
            };
            const written =
                Promise.resolve(strataStorage.queue).then(() => strataStorage.transact('readwrite', change));
            strataStorage.queue = written.catch(() => {});
            await written;
        },

        place(/** @type {string} */ path, /** @type {Uint8Array} */ bytes) {
            FS.mkdirTree(PATH.dirname(path));
            FS.writeFile(path, bytes, {canOwn: true});
        },

        start: async () => {
            addRunDependency('stored files');
            for (const [name, bytes] of Module.strataAssets?.splice(0) ?? []) strataStorage.place(`/${name}`, bytes);
            try {
                /** @type {IDBRequest<{path: string, bytes: Uint8Array}[]>[]} */
                let found = [];
                await strataStorage.transact('readonly', (files) => {
                    found = ['', Module.strataGame ?? ''].map((owner) =>
                        files.getAll(IDBKeyRange.bound([owner], [owner, []])));
                });
                for (const {path, bytes} of found.flatMap((request) => request.result)) {
                    // A new release's asset wins over an old file of its name.
                    if (!FS.analyzePath(path).exists) strataStorage.place(path, bytes);
                }
            } catch (error) {
                strataStorage.unread = error ?? 'no reason given';
            }
            strataStorage.followPlainFiles();
            removeRunDependency('stored files');
        },

        // What a game writes with fopen or a stream is stored too, though nothing waits for that.
        followPlainFiles() {
            /** @type {(path: string, bytes: Uint8Array | null, from?: string) => Promise<void>} */
            const store = (path, bytes, from) => strataStorage.write(path, bytes, from).catch(
                (error) => err(`${path}: ${strataStorage.explain(error)}`));
            const moved = (/** @type {string} */ from, /** @type {string} */ to) => {
                const {mode} = FS.lstat(to);
                if (FS.isFile(mode)) store(to, FS.readFile(to), from);
                if (!FS.isDir(mode)) return;
                for (const name of FS.readdir(to).slice(2)) moved(`${from}/${name}`, `${to}/${name}`);
            };
            const fullPath = (/** @type {string} */ path) => FS.lookupPath(path).path;

            const {close, rename, unlink} = FS;
            FS.close = (stream) => {
                close(stream);
                const path = FS.getPath(stream.node);
                const isNamed = FS.analyzePath(path).object === stream.node;
                if (stream.isWrite && isNamed && strataStorage.lasts(path)) store(path, FS.readFile(path));
            };
            FS.rename = (from, to) => {
                const old = fullPath(from);
                rename(from, to);
                // The engine has stored its own files before it renames them.
                if (!old.endsWith('.strata-tmp') && old !== fullPath(to)) moved(old, fullPath(to));
            };
            FS.unlink = (path) => {
                const old = fullPath(path);
                unlink(path);
                store(old, null);
            };
        },
    },

    // With Asyncify, main seems to return at its first wait, and Emscripten does not notice when it really does.
    $strataAwaitMain__deps: ['$Asyncify', '$addOnPostRun', '$exitJS', '$handleException'],
    $strataAwaitMain__postset: 'addOnPostRun(strataAwaitMain);',
    $strataAwaitMain: () => {
        if (Asyncify.currData) Asyncify.whenDone().then(exitJS).catch(handleException);
    },

    // SDL calls this. Emscripten's own tries once, at the start of a touch, which browsers do not count as consent.
    /** @param {AudioContext} context */
    $autoResumeAudioContext: (context) => {
        for (const input of ['keydown', 'pointerdown', 'pointerup', 'touchend']) {
            addEventListener(input, () => {
                if (context.state !== 'running' && context.state !== 'closed') context.resume();
            }, {capture: true});
        }
    },
});

// Nothing calls the first two, and SDL uses the others without saying so.
extraLibraryFuncs.push('$strataStorage', '$strataAwaitMain', '$autoResumeAudioContext', '$dynCall');
