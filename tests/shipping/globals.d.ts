// What Emscripten gives the page and the runtime, and what the checks add to a page, for the lint.
declare global {
    interface GameModule {
        arguments?: string[];
        canvas?: HTMLElement;
        preRun?: (() => void)[];
        strataGame?: string;
        strataAssets?: [string, Uint8Array][];
        FS?: typeof FS;
        SDL2?: {audioContext: AudioContext, audio: {scriptProcessorNode: ScriptProcessorNode}};
        ccall?(name: string, result: null, types: string[], values: string[]): void;
        getExceptionMessage?(thrown: unknown): [string, string | undefined];
        instantiateWasm?(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): {};
        onRuntimeInitialized?(): void;
        onExit?(status: number): void;
        printErr?(line: string): void;
    }
    interface Window {
        Module?: GameModule;
        framesLeft: number;
        isWaiting: boolean;
    }

    const Module: GameModule;
    const HEAPU8: Uint8Array;
    const PATH: {dirname(path: string): string};
    const Asyncify: {handleAsync<T>(start: () => Promise<T>): T, whenDone(): Promise<number>, currData?: number};
    const FS: {
        analyzePath(path: string): {exists: boolean, object: object | null};
        close(stream: {node: object, isWrite: boolean}): void;
        getPath(node: object): string;
        isDir(mode: number): boolean;
        isFile(mode: number): boolean;
        lookupPath(path: string): {path: string};
        lstat(path: string): {mode: number};
        mkdirTree(path: string): void;
        readFile(path: string): Uint8Array;
        readdir(path: string): string[];
        rename(from: string, to: string): void;
        unlink(path: string): void;
        writeFile(path: string, bytes: Uint8Array, options?: {canOwn: boolean}): void;
    };
    const strataStorage: {
        queue: Promise<unknown> | null;
        unread: unknown;
        keyOf(path: string): IDBValidKey;
        lasts(path: string): boolean;
        explain(error: unknown): string;
        transact(mode: IDBTransactionMode, work: (files: IDBObjectStore) => void): Promise<void>;
        write(path: string, bytes: Uint8Array | null, from?: string): Promise<void>;
        place(path: string, bytes: Uint8Array): void;
        followPlainFiles(): void;
    };
    const extraLibraryFuncs: string[];
    function addToLibrary(library: object): void;
    function addRunDependency(name: string): void;
    function removeRunDependency(name: string): void;
    function exitJS(status: number): void;
    function handleException(thrown: unknown): void;
    function err(line: string): void;
    function stringToNewUTF8(text: string): number;
    function UTF8ToString(address: number): string;
}
export {};
