import type { Command } from 'commander'
import * as build from '../build/command.js'
import * as diff from '../diff/command.js'
import * as rejects from '../rejects/command.js'
import * as audit from './audit.js'
import * as check from './check.js'
import * as drop from './drop.js'
import * as list from './list.js'
import * as select from './select.js'
import * as share from './share.js'
import * as views from './views.js'

export function register(lake: Command): void {
  for (const command of [select, build, audit, check, list, views, rejects, diff, drop, share]) command.register(lake)
}
