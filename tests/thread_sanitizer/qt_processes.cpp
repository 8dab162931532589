#include <linux/sched.h>

// QProcess starts a child that shares its parent's memory, and ThreadSanitizer stops at that.
// This stands in for the C library's clone, and gives the child a copy.
namespace rackwright::test {

int sanitizersClone(int (*work)(void*), void* stack, int flags, void* argument, int* descriptor, void* storage,
                    int* childId) asm("__interceptor_clone");
int copyingClone(int (*work)(void*), void* stack, int flags, void* argument, int* descriptor) asm("clone");

int copyingClone(int (*work)(void*), void* stack, int flags, void* argument, int* descriptor) {
    return sanitizersClone(work, stack, flags & ~CLONE_VM, argument, descriptor, nullptr, nullptr);
}

} // namespace rackwright::test
