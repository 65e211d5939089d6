"""The only system calls that a student's code may make on Linux.

They are enough to compute and to use files. There is none for the network, for starting a process
or a thread, for sending a signal, for changing a file's mode or owner, or for raising a limit.
"""

import errno
import fcntl
import os
from typing import Any

_FREE = """
    read readv pread64 write writev pwrite64 lseek _llseek close dup dup2 dup3 getdents64 getcwd
    stat lstat fstat stat64 fstat64 newfstatat fstatat64 statx access faccessat faccessat2
    readlink readlinkat fsync brk mmap mmap2 munmap mremap mprotect futex getrandom
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall setitimer
    clock_gettime clock_gettime64 clock_getres gettimeofday time times getrusage
    nanosleep clock_nanosleep pselect6 sched_yield sched_getaffinity
    getpid gettid getuid geteuid getgid getegid uname exit exit_group
"""


def allowlist(*, writing: bool) -> Any:
    """The seccomp filter, not yet loaded. With `writing`, Landlock must limit where."""
    import pyseccomp as seccomp  # type: ignore[import-untyped]

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))

    def allow(name: str, *conditions: Any) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:  # each processor has its own
            rules.add_rule(seccomp.ALLOW, name, *conditions)

    for name in _FREE.split():
        allow(name)
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))
    # Older Landlock would let a file that is opened for reading be truncated.
    modes = [(os.O_ACCMODE | os.O_TRUNC | os.O_CREAT, os.O_RDONLY)]
    if writing:
        # A file with no name would escape the count of the scratch folder, so none can be removed
        # and none made so.
        modes += [(os.O_ACCMODE | os.O_TMPFILE, mode) for mode in (os.O_WRONLY, os.O_RDWR)]
    for name, flags in (("open", 1), ("openat", 2)):
        for mask, mode in modes:
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, mask, mode))
    return rules
