//! The `zug` command.

use std::process::ExitCode;

/// Left to itself, glibc keeps freed blocks of up to 32 MiB, which took a run of several
/// questions 48% past `--memory 100M`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn return_freed_memory() {
    // SAFETY: `mallopt` takes two integers, and no other thread has started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 21);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 22);
    }
}

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_freed_memory();
    zug_cli::run(zug::Registry::builtin(), std::env::args_os()).into()
}
