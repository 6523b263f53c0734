#pragma once

namespace silica::inline platform {

enum class System { gnu_linux, macos, windows };

#if defined(_WIN32)
constexpr System k_own_system = System::windows;
#elif defined(__APPLE__)
constexpr System k_own_system = System::macos;
#else
constexpr System k_own_system = System::gnu_linux;
#endif

}  // namespace silica::inline platform
