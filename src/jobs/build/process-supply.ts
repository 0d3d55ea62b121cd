import { ProcessTrees } from '../../platform/index.js'
import { TaskProcess } from './task-process.js'

/** Hands out a process for each task. One may be started ahead, so that it loads while the build is busy. */
export class ProcessSupply {
  /** How many processes to keep for the next build, once they have done heavy work for this one. */
  mostKept = 0
  readonly #idle: TaskProcess[] = []
  readonly #kept: TaskProcess[] = []

  constructor(readonly trees: ProcessTrees = new ProcessTrees()) {}

  startAhead(): void {
    if (this.#idle.length === 0) this.#idle.push(new TaskProcess(this.trees))
  }

  take(): TaskProcess {
    const idle = this.#idle.pop()
    return idle?.alive ? idle : new TaskProcess(this.trees)
  }

  giveBack(child: TaskProcess): void {
    this.#idle.push(child)
  }

  /** After much work a child ends, and its memory with it, unless it is kept. */
  async retire(child: TaskProcess): Promise<void> {
    if (this.#kept.length < this.mostKept) this.#kept.push(child)
    else await child.close()
  }

  /** Ends the idle processes, apart from those that the next build is to take. */
  async endBuild(): Promise<void> {
    const all = [...this.#kept.splice(0), ...this.#idle.splice(0)]
    this.#idle.push(...all.splice(0, this.mostKept))
    await Promise.all(all.map((child) => child.close()))
  }
}
