/* Also built with TIMING_DISABLE and no library. */
#include <timing/gpu.h>

int main(void) {
  void* stream = NULL;
  timing_id id = 0;
  timing_gpu_start("plain", stream);
  timing_gpu_stop("plain", stream);
  timing_gpu_start_n("counted  ", 9, stream);
  timing_gpu_stop_n("counted, and more", 7, stream);
  id = timing_gpu_start_n("by id", 5, stream);
  timing_gpu_stop_id(id, stream);
  timing_gpu_flush();
  return 0;
}
