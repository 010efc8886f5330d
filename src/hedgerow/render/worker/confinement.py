"""Has the kernel confine this process, and the programs that it starts, for the rest of their lives.

Landlock limits files, and with them /proc. seccomp allows a list of system calls, and so covers what Landlock leaves
open on some kernels or on all: sockets, signals, io_uring, and changes to a file's mode, owner or length.
"""

import errno
import fcntl
import os
import platform
import re
import socket
import sys
import termios
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")
_RUNTIME = ("/dev/urandom", "/etc/localtime", "/usr/share/zoneinfo")
_DNS = ("/etc/resolv.conf", "/etc/hosts", "/etc/host.conf", "/etc/nsswitch.conf", "/etc/gai.conf", "/etc/services")
_TLS = ("/etc/ssl/certs", "/etc/ssl/openssl.cnf")

# What Python and Go need. Any other call fails with ENOSYS, on which both fall back to an older one.
_CALLS = """
    read readv pread64 write writev pwrite64 lseek sendfile close close_range dup dup2 dup3 pipe pipe2 ftruncate
    fsync fdatasync stat lstat fstat newfstatat statx access faccessat faccessat2 getdents64 readlink readlinkat
    getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 symlink symlinkat
    brk mmap munmap mremap mprotect madvise mincore membarrier futex set_robust_list set_tid_address rseq arch_prctl
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group wait4 waitid
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time sched_yield sched_getaffinity
    getpid getppid gettid getuid geteuid getgid getegid getrlimit getrusage getrandom uname sysinfo
"""
_PROGRAM_CALLS = "execve fork vfork"
_NETWORK_CALLS = """
    connect shutdown getsockname getpeername getsockopt setsockopt sendto sendmsg sendmmsg recvfrom recvmsg
"""
_NEW_NAMESPACES = 0x7E020000  # the CLONE_NEW* flags


class Access(NamedTuple):
    """What a job needs besides Python and its working folder."""

    read: Iterable[str] = ()
    write: Iterable[str] = ()
    programs: tuple[str, ...] = ()
    network: bool = False


def confine(access: Access) -> list[str]:
    """Enforces as much as the kernel can, and returns why not all. No other thread may be running."""
    if sys.platform != "linux":
        return ["Landlock and seccomp exist only on Linux"]
    try:
        import pyseccomp  # noqa: F401  It runs ldconfig to find libseccomp, which Landlock would forbid.
    except (ImportError, OSError, RuntimeError):
        return [*_limit_files(access), "libseccomp is not installed"]
    return _limit_files(access) + _limit_calls(access)


def _limit_files(access: Access) -> list[str]:
    from landlockpy import AccessFS, AccessNet, LandlockError, Ruleset, Scope

    read = AccessFS.READ_FILE | AccessFS.READ_DIR
    write = read | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.REFER | AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
    write |= AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.MAKE_SYM
    of_a_file = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.EXECUTE
    rules = (
        (read, (*_interpreter(), *_LIBRARIES, *_RUNTIME, *access.read, *(_DNS + _TLS if access.network else ()))),
        (write, (os.curdir, os.devnull, *access.write)),
        (read | AccessFS.EXECUTE, (*access.programs, *_loader()) if access.programs else ()),
    )
    try:
        with Ruleset(handled_net=AccessNet.NONE, scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as ruleset:
            for rights, paths in rules:
                for path in paths:
                    # A path that does not exist, or that this user cannot reach, needs no rule.
                    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                        ruleset.allow_path(path, rights if Path(path).is_dir() else rights & of_a_file)
            ruleset.restrict()
    except LandlockError as error:
        return [f"Landlock is not available ({error.strerror})"]
    return [] if _is_refused(lambda: os.close(os.open("/", os.O_RDONLY))) else ["Landlock leaves / readable"]


def _interpreter() -> list[str]:
    """Python's modules and shared libraries, also those of a virtual environment."""
    libraries = [*os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep), f"{sys.base_prefix}/lib"]
    return [path for path in (*sys.path, *libraries, str(Path(__file__).parents[2])) if path]


def _loader() -> set[str]:
    """The kernel executes it for a program that is linked dynamically."""
    return set(re.findall(r" (/.*/ld[-.6][^/\n]*)$", Path("/proc/self/maps").read_text(), re.MULTILINE))


def _limit_calls(access: Access) -> list[str]:
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arch, Arg, SyscallFilter, resolve_syscall

    if platform.machine() not in ("x86_64", "aarch64") or sys.maxsize < 1 << 32:
        return ["the seccomp filter is written only for x86-64 and ARM64"]
    # Other commands of fcntl and ioctl can have the kernel signal another process.
    fcntls = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
    ioctls = (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD)
    names = " ".join((_CALLS, _PROGRAM_CALLS if access.programs else "", _NETWORK_CALLS if access.network else ""))
    allowed: list[tuple[str, list[Arg]]] = [(name, []) for name in names.split()]
    allowed += [("fcntl", [Arg(1, EQ, command)]) for command in fcntls]
    allowed += [("ioctl", [Arg(1, EQ, request)]) for request in ioctls]
    allowed += [("prlimit64", [Arg(0, EQ, 0)]), ("clone", [Arg(0, MASKED_EQ, _NEW_NAMESPACES, 0)])]
    # Before Linux 6.2, Landlock lets O_TRUNC empty a file that may only be read.
    for mask, flags in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
        allowed += [("open", [Arg(1, MASKED_EQ, mask, flags)]), ("openat", [Arg(2, MASKED_EQ, mask, flags)])]
    if access.network:
        allowed += [("socket", [Arg(0, EQ, family)]) for family in (socket.AF_INET, socket.AF_INET6)]
    try:
        calls = SyscallFilter(ERRNO(errno.ENOSYS))
        for name, arguments in allowed:
            if resolve_syscall(Arch.NATIVE, name) >= 0:  # each architecture lacks some
                calls.add_rule(ALLOW, name, *arguments)
        for name in ("chmod", "fchmod", "fchmodat"):  # dulwich sets modes, so these succeed and do nothing
            calls.add_rule(ERRNO(0), name)
        calls.load()
    except OSError as error:
        return [f"seccomp is not available ({error.strerror})"]
    return [] if _is_refused(lambda: socket.socket(socket.AF_UNIX).close()) else ["seccomp leaves sockets open"]


def _is_refused(attempt: Callable[[], None]) -> bool:
    try:
        attempt()
    except OSError:
        return True
    return False
