#include "platform/scheduling.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <algorithm>

/// A new thread gets a stack of 512 KiB here, and std::thread cannot ask for more. Our parsers nest as deeply as
/// Linux's 8 MiB allow, so this stands in for the system's function within our program.
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* given, void* (*work)(void*), void* argument) {
  static const auto create = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  if (given != nullptr) return create(thread, given, work, argument);
  pthread_attr_t larger;
  pthread_attr_init(&larger);
  pthread_attr_setstacksize(&larger, size_t{8} << 20);
  const int result = create(thread, &larger, work, argument);
  pthread_attr_destroy(&larger);
  return result;
}

namespace silica::inline platform {

void move_to_another_core(std::jthread& /*thread*/) {}

unsigned core_count() {
  static const unsigned count = std::max(1U, std::thread::hardware_concurrency());
  return count;
}

void lower_thread_priority() {
  pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
}

}  // namespace silica::inline platform
