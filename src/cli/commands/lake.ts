import type { Command } from 'commander'
import * as audit from './audit.js'
import * as build from './build.js'
import * as check from './check.js'
import * as diff from './diff.js'
import * as drop from './drop.js'
import * as list from './list.js'
import * as rejects from './rejects.js'
import * as select from './select.js'
import * as views from './views.js'

export function register(lake: Command): void {
  for (const command of [select, build, audit, check, list, views, rejects, diff, drop]) command.register(lake)
}
