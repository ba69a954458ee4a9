# The tests that a checked build adds. Each takes the kernel's file and line as `place`.

from libc.math cimport isfinite, ldexp

cdef double LARGEST_INT = ldexp(1, 62)
# About a second's worth. A kernel that loops for longer without a `Check` would ignore Ctrl-C.
cdef long long MOST_STEPS = 1 << 28


class KernelCheckError(Exception):
    """A kernel did something that the ordinary build would get wrong without a word."""


cdef bint fail(const char* place, const char* cause) except -1 with gil:
    raise KernelCheckError(f"{place.decode()}: {cause.decode()}")


cdef inline bint fits(double estimate, const char* place) except -1 nogil:
    if not fabs(estimate) <= LARGEST_INT:
        fail(place, "an int outgrew 62 bits")


cdef long long add(long long a, long long b, const char* place) except? -0x7000000000000000 nogil:
    fits(<double>a + <double>b, place)
    return a + b


cdef long long subtract(long long a, long long b, const char* place) except? -0x7000000000000000 nogil:
    fits(<double>a - <double>b, place)
    return a - b


cdef long long multiply(long long a, long long b, const char* place) except? -0x7000000000000000 nogil:
    fits(<double>a * <double>b, place)
    return a * b


cdef long long shift_right(long long a, long long bits, const char* place) except? -0x7000000000000000 nogil:
    if not 0 <= bits <= 62:
        fail(place, "a shift is not by 0 to 62 bits")
    return a >> bits


cdef long long shift_left(long long a, long long bits, const char* place) except? -0x7000000000000000 nogil:
    shift_right(a, bits, place)
    return multiply(a, 1LL << bits, place)


cdef int narrow(long long number, const char* place) except? -0x7fffffff nogil:
    if <int>number != number:
        fail(place, "a Small outgrew 31 bits")
    return <int>number


cdef double finite(double number, const char* place) except? -1e300 nogil:
    if not isfinite(number):
        fail(place, "a function has no finite value here")
    return number


cdef double finite_integer(double number, const char* place) except? -1e300 nogil:
    fits(number, place)
    return number


cdef Py_ssize_t within(long long index, List* array, const char* place) except -1 nogil:
    if not 0 <= index < array.size:
        fail(place, "an index is outside its list")
    return index


cdef void* not_null(void* record, const char* place) except NULL nogil:
    if record == NULL:
        fail(place, "a record or a list is None, or was never set")
    return record


cdef bint holds(bint claim, const char* place) except -1 nogil:
    if not claim:
        fail(place, "an assertion is false")


cdef inline bint count_step(Arena arena, const char* place) except -1 nogil:
    arena.steps += 1
    if arena.steps > MOST_STEPS:
        fail(place, "a call has run for too long without a Check")


cdef object returned_to_python(Arena arena, object result):
    arena.steps = 0
    return result
