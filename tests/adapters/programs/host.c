/* A program that knows nothing of libtiming. Its first argument says what else it does. */
#include <dlfcn.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(REAL_MPI)
#include <mpi.h>
#elif defined(OTHER_MPI)
int MPI_Init(int* count, char*** arguments);
int MPI_Finalize(void);
#else
#define MPI_Init(count, arguments) 0
#define MPI_Finalize() 0
#endif

extern int __timings_MOD_global_timings_level;
void __timings_MOD_timeset_handler(const char* name, int* handle, size_t length);
void __timings_MOD_timestop_handler(const int* handle);
void __timings_MOD_add_timer_env(void* given);
void __timings_MOD_rm_timer_env(void);
void print_own_table(void);

/* As in CP2K, the outermost region of one environment outlives a region of another. */
static void time_regions(void) {
  int setup = 0;
  int outer = 0;
  __timings_MOD_add_timer_env(NULL);
  __timings_MOD_timeset_handler("multiply", &setup, 8);
  __timings_MOD_add_timer_env(NULL);
  __timings_MOD_timeset_handler("CP2K", &outer, 4);
  __timings_MOD_rm_timer_env();
  __timings_MOD_timestop_handler(&setup);
  __timings_MOD_add_timer_env(NULL);
  for (int step = 0; step < 3; ++step) {
    int inner = 0;
    __timings_MOD_timeset_handler("multiply    ", &inner, 12);
    usleep(2000);
    __timings_MOD_timestop_handler(&inner);
  }
  __timings_MOD_timestop_handler(&outer);
  print_own_table();
}

/* As Python loads an extension. Its call of MPI_Init goes to a preloaded one, if there is one. */
static int init_loaded_mpi(const char* library) {
  if (dlopen(library, RTLD_NOW | RTLD_LOCAL) == NULL) return 1;
  int (*init)(int*, char***) = NULL;
  *(void**)&init = dlsym(dlopen(NULL, RTLD_NOW), "MPI_Init");
  return init(NULL, NULL);
}

static void show_state(char** words) {
  for (; *words != NULL; ++words) printf("[%s]", *words);
  struct sigaction action;
  sigaction(SIGPIPE, NULL, &action);
  printf(" %s %c\n", action.sa_handler == SIG_IGN ? "ignored" : "default", getchar());
  fputs("to stderr\n", stderr);
}

int main(int count, char** words) {
  const char* task = count > 1 ? words[1] : "";
  if (strcmp(task, "state") == 0) return show_state(words + 2), 7;
  if (strcmp(task, "signal") == 0) raise(SIGTERM);
  if (strcmp(task, "getenv") == 0) return puts(getenv(words[2])) < 0;
  if (strcmp(task, "level0") == 0) __timings_MOD_global_timings_level = 0;
  if (strcmp(task, "load") == 0 && init_loaded_mpi(words[2]) != 0) return 1;
  if (MPI_Init(&count, &words) != 0) return 1;
  time_regions();
#ifdef REAL_MPI
  MPI_Barrier(MPI_COMM_WORLD);
#endif
  return MPI_Finalize();
}
