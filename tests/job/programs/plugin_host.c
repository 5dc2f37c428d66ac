/* Loads, calls and unloads a plugin three times. Only the plugin links libtiming. */
#include <dlfcn.h>

int main(int count, char** arguments) {
  for (int round = 0; round < 3 && count > 1; ++round) {
    void* plugin = dlopen(arguments[1], RTLD_NOW);
    void (*work)(void) = 0;
    if (plugin == 0) return 1;
    *(void**)&work = dlsym(plugin, "work");
    work();
    dlclose(plugin);
  }
  return 3;
}
