"""How numba is set to work. This uses its private parts, so pyproject.toml caps its version.

Left to itself, numba optimises each function together with all that it calls, and makes machine
code of every one. Here only entry points get that, which takes a fraction of the time. The other
functions are kept as LLVM modules, to be linked into them.
"""

import hashlib
import pickle
import secrets
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import compiler
from numba.core.bytecode import FunctionIdentity
from numba.core.codegen import JITCodeLibrary, get_host_cpu_features
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.serialize import dumps

from petrograd.envs.core.jit import cache, job
from petrograd.envs.core.jit.background import Background, StillCompiling
from petrograd.envs.core.jit.digests import digest, forget_changed

REVISION = 1  # raise it when a change to this file changes the code that is kept

# Without numba's runtime (_nrt) nothing can allocate, and no array view is reference-counted.
_OPTIONS = {"nopython": True, "_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
# The settings of numba that change machine code. Each is read from NUMBA_<name>.
_SETTINGS = ("OPT", "BOUNDSCHECK", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT",
             "DISABLE_INTEL_SVML", "LLVM_REFPRUNE_PASS", "LLVM_REFPRUNE_FLAGS")  # fmt: skip

# numba names machine code by counters that start afresh in each process. Two versions of one
# function, compiled by different processes, could so get one name, and be called for each other.
FunctionIdentity._unique_ids = iter(lambda: secrets.randbits(62), None)

# A wheel's code is for this level of processor, which Intel has had since 2013 and AMD since 2015.
SHIPPED_PROCESSOR = "x86-64-v3"
_SHIPPED_FEATURES = ("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave",
                     "cx16", "popcnt", "sahf", "sse3", "sse4.1", "sse4.2", "ssse3")  # fmt: skip

_interrupted = threading.Event()


def runs_shipped_code() -> bool:
    features = get_host_cpu_features().split(",")
    return all(f"+{feature}" in features for feature in _SHIPPED_FEATURES)


def entry_dispatcher(function: FunctionType) -> Any:
    return function if numba.config.DISABLE_JIT else EntryDispatcher(function)


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    """Compiles a function for each set of argument types, unless the cache has it."""

    def key(self, types: tuple[Any, ...], processor: tuple[str, str] | None = None) -> str:
        """`processor` is a name and its features, as LLVM knows them; by default, this one."""
        versions = REVISION, sys.implementation.cache_tag, numba.__version__
        settings = [str(getattr(numba.config, name)) for name in _SETTINGS], self.targetoptions
        system, *own = self.targetctx.codegen().magic_tuple()
        target = system, *(processor or own)
        parts = digest(self.py_func), list(map(str, types)), versions, settings, target
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]

    def compile(self, types: tuple[Any, ...]) -> Any:
        with _interrupts_between_functions(), global_compiler_lock, self._compiling_counter:
            if types not in self.overloads:
                data = self._cached(types)
                if not data and (background := Background.current) and self._may_wait:
                    background.start()
                    raise StillCompiling
                self.targetctx.refresh()
                self.add_overload(self._loaded(data) if data else self._built(types))
            job.note_done(self.py_func)
            return self.overloads[types].entry_point

    def _built(self, types: tuple[Any, ...]) -> Any:
        with job.building(self.py_func, types):
            result = self._compiler.compile(types, None)
        if result.library.has_dynamic_globals:
            raise TypeError(f"{self.__name__} uses a global too large to be compiled in")
        forget_changed(self.py_func)
        cache.write(self.key(types), self._stored(result))
        return result

    _may_wait = False

    def _cached(self, types: tuple[Any, ...]) -> bytes | None:
        return cache.read(self.key(types))

    def _stored(self, result: Any) -> bytes:
        raise NotImplementedError

    def _loaded(self, data: bytes) -> Any:
        raise NotImplementedError


class EntryDispatcher(_Dispatcher):
    """Machine code, for Python to call."""

    _may_wait = True

    def __init__(self, function: FunctionType) -> None:
        super().__init__(function, targetoptions=_OPTIONS | {"nogil": True})

    def _cached(self, types: tuple[Any, ...]) -> bytes | None:
        if (data := super()._cached(types)) or not runs_shipped_code():
            return data
        return cache.read(self.key(types, (SHIPPED_PROCESSOR, "")), cache.SHIPPED)

    def _stored(self, result: Any) -> bytes:
        return bytes(dumps(result._replace(type_annotation="")._reduce()))

    def _loaded(self, data: bytes) -> Any:
        return compiler.CompileResult._rebuild(self.targetctx, *pickle.loads(data))


class CalleeDispatcher(_Dispatcher):
    """An LLVM module, for compiled code to link."""

    def __init__(self, function: FunctionType) -> None:
        options = _OPTIONS | {"no_cpython_wrapper": True}
        if "inlined" in vars(function):
            options["forceinline"] = True
        super().__init__(function, targetoptions=options, pipeline_class=_ModulePipeline)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(tuple(map(_widened, args)), kws)

    def add_overload(self, result: Any) -> None:
        handle = result.fndesc  # numba finds a callee by its entry point, of whatever type
        self.targetctx.insert_user_function(handle, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result._replace(entry_point=handle)

    def _stored(self, result: Any) -> bytes:
        result.fndesc.typemap = result.fndesc.calltypes = None
        bitcode = result.library._get_module_for_linking().as_bitcode()
        return bytes(dumps((result.signature, result.fndesc, bitcode)))

    def _loaded(self, data: bytes) -> Any:
        signature, description, bitcode = pickle.loads(data)
        library = _Module(self.targetctx.codegen(), self.__name__)
        library._shared_module, library._finalized = llvm.parse_bitcode(bitcode), True
        return compiler.compile_result(signature=signature, fndesc=description, library=library)


class _Module(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _ModulePipeline(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: FunctionType) -> Any:
        self.state.library = _Module(self.state.targetctx.codegen(), function.__name__)
        self.state.flags.no_compile = True
        return super().compile_extra(function)


def _widened(argument: Any) -> Any:
    """Numbers from compiled callers have 64 bits, or each literal and width would compile again."""
    if isinstance(argument, numba.types.Integer | numba.types.IntEnumMember):
        return numba.types.int64
    if isinstance(argument, numba.types.Float):
        return numba.types.float64
    return numba.types.unliteral(argument)


@contextmanager
def _interrupts_between_functions() -> Iterator[None]:
    """Hold Ctrl-C until a function is done. Raised in one of LLVM's callbacks, it would be lost."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    outermost = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if outermost:
        signal.signal(signal.SIGINT, lambda *_: _interrupted.set())
    try:
        yield
    finally:
        if outermost:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if _interrupted.is_set():
            _interrupted.clear()
            raise KeyboardInterrupt
