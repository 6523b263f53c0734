#pragma once

namespace silica::cli {

/// Runs one command line and returns the exit code.
int run(int argc, char** argv);

}  // namespace silica::cli
