// Linked into every sanitized program. Mesa keeps allocations in its globals, so once SDL has unloaded it
// they look leaked. While it stays loaded they are reachable, and no leak report needs suppressing.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
