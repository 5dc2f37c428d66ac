/* Dr.Hook's C calls on two threads, in a program that has no MPI. */
#include <pthread.h>
#include <stdio.h>
#include <timing/testing.h>

extern int drhook_lhook;
void Dr_Hook(const char* name, int action, double* handle, const char* file, int size,
             int name_length, int file_length);
void drhook_init(int count, char** words);

/* Stands in for libfiat's. */
__attribute__((visibility("default"))) void ec_args(int count, char** words) {
  printf("%d words to %s\n", count, words[count - 1]);
}

static _Atomic int64_t now_ns;
static int64_t read_now(void) { return now_ns; }

static void* work(void* size) {
  double handle = 0;
  if (drhook_lhook) Dr_Hook("work, cut here", 0, &handle, "client.c", 0, 4, 0);
  now_ns += *(int*)size * INT64_C(1000000);
  if (drhook_lhook) Dr_Hook("work", 1, &handle, NULL, *(int*)size, 0, 0);
  return NULL;
}

int main(int count, char** words) {
  if (count > 1) drhook_init(count, words);
  timing_set_clock(read_now, read_now);
  int sizes[] = {1000, 3000};
  work(&sizes[0]);
  pthread_t thread;
  pthread_create(&thread, NULL, work, &sizes[1]);
  pthread_join(thread, NULL);
  volatile double zero = 0;
  printf("%d %g\n", drhook_lhook, 1 / zero);
  return 0;
}
