# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
"""Minewire's compiled kernels: the memory for their records and lists, and then their code."""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.pythread cimport (
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from libc.math cimport exp, fabs, log, sqrt
from libc.string cimport memcpy

from mmap import ACCESS_COPY, mmap


@cython.final
cdef class Arena:
    """Memory for records, freed all at once. That spares the kernels counting references."""

    cdef list blocks
    cdef char* unused
    cdef Py_ssize_t left, taken
    #: The arena that took over its blocks.
    cdef Arena heir
    #: In a checked build, the turns of all loops since Python code last ran.
    cdef long long steps
    #: Threads may share records. No thread waits for Python's lock while it holds this one.
    cdef PyThread_type_lock lock

    def __init__(self):
        self.blocks, self.lock = [], PyThread_allocate_lock()
        if self.lock == NULL:
            raise MemoryError

    def __dealloc__(self):
        if self.lock != NULL:
            PyThread_free_lock(self.lock)

    cdef bint grow(self, Py_ssize_t size) except -1 with gil:
        size = max(size, min(self.taken + 256, 1 << 20))
        # Both are zeroed. A mapping takes no memory until it is used, and goes back to the system.
        cdef object block = bytearray(size) if size < 1 << 20 else mmap(-1, size, access=ACCESS_COPY)
        cdef Py_buffer view
        PyObject_GetBuffer(block, &view, PyBUF_WRITABLE)
        self.blocks.append(block)
        PyThread_acquire_lock(self.lock, WAIT_LOCK)
        self.left, self.unused = size, <char*>view.buf
        PyThread_release_lock(self.lock)
        PyBuffer_Release(&view)

    cdef inline void* take(self, Py_ssize_t size) except NULL nogil:
        size = max((size + 7) & -8, 8)
        PyThread_acquire_lock(self.lock, WAIT_LOCK)
        while size > self.left:
            PyThread_release_lock(self.lock)
            self.grow(size)
            PyThread_acquire_lock(self.lock, WAIT_LOCK)
        cdef char* memory = self.unused
        self.left, self.taken, self.unused = self.left - size, self.taken + size, memory + size
        PyThread_release_lock(self.lock)
        return memory


cdef class Handle:
    """A record as Python holds it."""

    cdef void* record
    cdef Arena memory

    def __cinit__(self):
        self.memory = Arena()

    cdef Arena arena(self):
        """The arena that now holds its record."""
        while self.memory.heir is not None:
            self.memory = self.memory.heir
        return self.memory

    cdef void* borrow(self, Handle other) except NULL:
        """Another's record that cannot refer to ours. It lives at least as long."""
        self.arena().blocks.append(other)
        return other.record

    cdef void* share(self, Handle other) except NULL:
        """Another's record. Either may come to refer to the other, so they are freed together."""
        cdef Arena ours = self.arena(), theirs = other.arena()
        if ours is not theirs:
            if len(ours.blocks) > len(theirs.blocks):
                ours, theirs = theirs, ours
            theirs.blocks.append(ours.blocks)  # The list itself: a call in hand may add to it.
            ours.heir = theirs
        return other.record


cdef Handle lend(Handle owner, Handle handle, void* record):
    """`handle`, for a record that `owner` has returned."""
    handle.memory, handle.record = owner.arena(), record
    return handle


cdef struct List:
    # Pointers, or 32-bit integers in a list[Small].
    void** items
    Py_ssize_t size, room


cdef List* zeros(Arena arena, Py_ssize_t size, Py_ssize_t item_bytes) except NULL nogil:
    """[0] * size, or [None] * size."""
    cdef List* made = <List*>arena.take(sizeof(List))
    made.size = made.room = max(size, 0)
    made.items = <void**>arena.take(made.size * item_bytes)
    return made


cdef List* pack(Arena arena, list addresses) except NULL:
    cdef List* records = zeros(arena, len(addresses), sizeof(void*))
    cdef Py_ssize_t index
    for index in range(records.size):
        records.items[index] = <void*><size_t>addresses[index]
    return records


cdef List* pack_numbers(Arena arena, list values) except NULL:
    cdef List* numbers = zeros(arena, len(values), sizeof(int))
    cdef Py_ssize_t index
    for index in range(numbers.size):
        (<int*>numbers.items)[index] = values[index]
    return numbers


cdef inline bint append(Arena arena, List* records, void* record) except -1 nogil:
    cdef void** items
    if records.size == records.room:
        items = <void**>arena.take((2 * records.room + 2) * sizeof(void*))
        memcpy(items, records.items, records.size * sizeof(void*))
        records.items, records.room = items, 2 * records.room + 2
    records.items[records.size] = record
    records.size += 1


cdef inline Py_ssize_t pop(List* records) except -1 nogil:
    if records.size == 0:
        raise IndexError("pop from empty list")
    records.size -= 1
    return <Py_ssize_t>records.items[records.size]


cdef inline void clear(List* records) noexcept nogil:
    records.size = 0


cdef inline long long abs_of_ints(long long number) noexcept nogil:
    return -number if number < 0 else number


cdef inline long long min_of_ints(long long first, long long second) noexcept nogil:
    return second if second < first else first


cdef inline long long max_of_ints(long long first, long long second) noexcept nogil:
    return second if second > first else first


cdef inline double abs_of_floats(double number) noexcept nogil:
    return fabs(number)


cdef inline double min_of_floats(double first, double second) noexcept nogil:
    return second if second < first else first


cdef inline double max_of_floats(double first, double second) noexcept nogil:
    return second if second > first else first
