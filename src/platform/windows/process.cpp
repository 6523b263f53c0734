#include "platform/process.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <memory>
#include <thread>

#include "platform/scheduling.hpp"
#include "platform/stream.hpp"
#include "platform/windows/calls.hpp"

namespace silica::inline platform {
namespace {

using End = CommandResult::End;

/// Quotes an argument so that the C runtime of the child gives it back unchanged.
std::string quoted(const std::string& argument) {
  std::string result = "\"";
  size_t slashes = 0;
  for (const char c : argument) {
    if (c == '"') result.append(slashes + 1, '\\');
    slashes = c == '\\' ? slashes + 1 : 0;
    result += c;
  }
  return result.append(slashes, '\\') + '"';
}

std::wstring environment_with(const std::vector<std::string>& variables) {
  std::wstring block;
  for (const std::string& variable : variables) block += wide(variable) + L'\0';
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  for (const wchar_t* entry = own.get(); *entry != L'\0'; entry += std::wcslen(entry) + 1) {
    const std::string text = narrow(entry);
    const auto has_its_name = [&](const std::string& set) {
      return _strnicmp(set.c_str(), text.c_str(), set.find('=') + 1) == 0;
    };
    if (std::ranges::none_of(variables, has_its_name)) block += std::wstring(entry) + L'\0';
  }
  return block + L'\0';
}

Handle inheritable(HANDLE handle) {
  HANDLE copy = nullptr;
  if (!DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
    throw last_failure("pass on", "a stream");
  return owned(copy);
}

struct Pipe {
  Pipe() {
    std::array<HANDLE, 2> ends{};
    if (!CreatePipe(ends.data(), &ends[1], nullptr, 65536)) throw last_failure("make", "a pipe");
    reader = owned(ends[0]);
    writer = inheritable(raw(owned(ends[1])));
  }
  Handle reader;
  Handle writer;
};

/// The job's processes end when its handle closes, and so with ours.
Handle make_job(uint64_t memory_limit) {
  Handle job = owned(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{.JobMemoryLimit = memory_limit};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                            (memory_limit != 0 ? JOB_OBJECT_LIMIT_JOB_MEMORY : 0);
  if (!job || !SetInformationJobObject(raw(job), JobObjectExtendedLimitInformation, &limits, sizeof limits))
    throw last_failure("make", "a job");
  return job;
}

/// The child inherits these three streams and nothing else, though other threads may be starting children too.
Handle spawn(const Command& command, const Handle& job, std::array<HANDLE, 3> streams) {
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::max_align_t> memory(size / sizeof(std::max_align_t) + 1);
  STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                       .dwFlags = STARTF_USESTDHANDLES,
                                       .hStdInput = streams[0],
                                       .hStdOutput = streams[1],
                                       .hStdError = streams[2]},
                       .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(memory.data())};
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(), sizeof streams,
                            nullptr, nullptr);
  std::wstring line;
  for (const std::string& argument : command.arguments) line += wide(quoted(argument) + ' ');
  std::wstring environment = environment_with(command.variables);
  PROCESS_INFORMATION made{};
  const bool is_started =
      CreateProcessW(wide(command.arguments.front()).c_str(), line.data(), nullptr, nullptr, TRUE,
                     CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                     environment.data(), nullptr, &start.StartupInfo, &made);
  const std::error_code cause = last_error();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (!is_started) throw SystemError("start", command.arguments.front(), cause);
  Handle process = owned(made.hProcess);
  const Handle thread = owned(made.hThread);
  if (!AssignProcessToJobObject(raw(job), raw(process))) {
    const SystemError failure = last_failure("confine", command.arguments.front());
    TerminateProcess(raw(process), 1);
    throw failure;
  }
  ResumeThread(raw(thread));
  return process;
}

/// `get_times` is GetProcessTimes or GetThreadTimes.
std::chrono::nanoseconds cpu_time_of(HANDLE handle, auto get_times) {
  std::array<FILETIME, 4> times{};
  get_times(handle, times.data(), &times[1], &times[2], &times[3]);
  const auto ticks = [](FILETIME time) { return int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime; };
  return std::chrono::nanoseconds(100 * (ticks(times[2]) + ticks(times[3])));
}

End supervise(const Command& command, const Handle& process, const std::atomic<bool>& has_overflowed) {
  constexpr DWORD k_poll_ms = 50;
  const auto deadline = std::chrono::steady_clock::now() + command.time_limit;
  while (WaitForSingleObject(raw(process), k_poll_ms) == WAIT_TIMEOUT && !has_overflowed) {
    if (command.stop.stop_requested()) return End::stopped;
    if (std::chrono::steady_clock::now() > deadline) return End::timed_out;
    if (command.cpu_limit.count() != 0 && cpu_time_of(raw(process), GetProcessTimes) > command.cpu_limit)
      return End::too_much_cpu;
  }
  return End::exited;
}

}  // namespace

CommandResult run_command(const Command& command) {
  constexpr size_t k_kept_errors = 2000;
  Pipe output;
  Pipe errors;
  const Handle input =
      inheritable(command.input != k_no_handle ? raw(command.input) : raw(open_shared("NUL", GENERIC_READ, 0)));
  const Handle job = make_job(command.memory_limit);
  const Handle process = spawn(command, job, {raw(input), raw(output.writer), raw(errors.writer)});
  output.writer = {};
  errors.writer = {};

  CommandResult result;
  std::atomic<bool> has_overflowed = false;
  {
    // Pipes cannot be waited for together, so each has a thread. They end when the job does.
    const std::jthread output_reader([&] {
      for (std::string piece; !has_overflowed && !(piece = Stream(output.reader.get()).read_some()).empty();)
        has_overflowed = (result.output += piece).size() > command.output_limit;
    });
    const std::jthread error_reader([&] {
      for (std::string piece; !(piece = Stream(errors.reader.get()).read_some()).empty();) {
        result.errors += piece;
        result.errors.erase(0, result.errors.size() - std::min(result.errors.size(), k_kept_errors));
      }
    });
    result.end = supervise(command, process, has_overflowed);
    TerminateJobObject(raw(job), 1);
  }
  DWORD code = 0;
  GetExitCodeProcess(raw(process), &code);
  result.code = static_cast<int>(code);
  if (has_overflowed) result.end = End::too_much_output;
  // A crash leaves the status of its exception, which has both top bits set.
  if (result.end == End::exited && code >> 30 == 3) result.end = End::signalled;
  // The Task Manager and `taskkill` end a process with 1, and PowerShell with -1. Only our own readers never do so.
  if (command.cpu_limit.count() != 0 && (code == 1 || code == UINT32_MAX) &&
      (result.end == End::exited || result.end == End::signalled))
    result.end = End::killed;
  return result;
}

void start_detached(const std::vector<std::string>& arguments) {
  std::wstring line;
  for (const std::string& argument : arguments) line += wide(quoted(argument) + ' ');
  STARTUPINFOW start{.cb = sizeof start};
  PROCESS_INFORMATION made{};
  // A working folder cannot be deleted, so the program gets none of the user's.
  if (!CreateProcessW(wide(arguments.front()).c_str(), line.data(), nullptr, nullptr, FALSE,
                      DETACHED_PROCESS | BELOW_NORMAL_PRIORITY_CLASS, nullptr, wide(temporary_folder()).c_str(), &start,
                      &made))
    throw last_failure("start", arguments.front());
  CloseHandle(made.hProcess);
  CloseHandle(made.hThread);
}

std::chrono::nanoseconds thread_cpu_time() {
  return cpu_time_of(GetCurrentThread(), GetThreadTimes);
}

std::string own_executable() {
  return portable_path(
      filled_by([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); }).value_or(L""));
}

int32_t process_id() {
  return static_cast<int32_t>(GetCurrentProcessId());
}

bool is_running(int32_t process) {
  const Handle handle = owned(OpenProcess(SYNCHRONIZE, FALSE, process));
  return handle ? WaitForSingleObject(raw(handle), 0) == WAIT_TIMEOUT : GetLastError() == ERROR_ACCESS_DENIED;
}

std::string signal_name(int code) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "exception 0x%08X", static_cast<unsigned>(code));
  return text.data();
}

void ignore_write_signals() {}

void move_to_another_core(std::jthread& /*thread*/) {}

unsigned core_count() {
  return std::max(1U, std::thread::hardware_concurrency());
}

void lower_thread_priority() {
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

}  // namespace silica::inline platform
