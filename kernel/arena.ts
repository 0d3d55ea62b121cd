// All memory comes from one stack, which the host unwinds after each column and each row group.

// Vector loads and stores may run this far past the end of any allocation.
const SLACK: usize = 128

let top: usize = (__heap_base + 63) & ~63

export function allocate(bytes: usize): usize {
  const start = top
  const end = (<u64>start + <u64>bytes + SLACK + 63) & ~63
  const missingPages = <i32>((end + 0xffff) >> 16) - memory.size()
  // Growing detaches the host's views, so it is done in large steps. Untouched pages cost nothing.
  if (end >= 0x7f000000 || (missingPages > 0 && memory.grow(max(missingPages, 256)) < 0)) unreachable()
  top = <usize>end
  return start
}

export function allocateZeroed(bytes: usize): usize {
  const start = allocate(bytes)
  memory.fill(start, 0, bytes)
  return start
}

export function mark(): usize {
  return top
}

export function release(marked: usize): void {
  top = marked
}
