// Commander writes only English, and has no catalogue. This says its help and its complaints in the user's language.
import { Command, type Option } from 'commander'
import { anyOf } from '../platform/index.js'
import { say } from './language.js'

const TITLES = {
  'Usage:': 'help.title-usage',
  'Arguments:': 'help.title-arguments',
  'Options:': 'help.title-options',
  'Commands:': 'help.title-commands',
} as const

const placeholder = (name: string): string => name.replace(/[a-z]+/g, (word) => say('help.placeholder', { word }))

/** `--lake <dir>` is `--lake <pasta>` in Portuguese. */
const term = (text: string): string => text.replace(/[<[].*/, placeholder)

function optionDescription({ description, argChoices, required, defaultValue }: Option): string {
  const extras = [
    argChoices && say('help.choices', { choices: argChoices.map((choice) => `"${choice}"`) }),
    required && defaultValue !== undefined && say('help.default', { value: JSON.stringify(defaultValue) }),
  ].filter(Boolean)
  return extras.length > 0 ? `${description} (${extras.join(', ')})` : description
}

const COMPLAINTS = [
  [/^unknown command (?<typed>'.*')$/s, 'usage.unknown-command'],
  [/^unknown option (?<typed>'.*')$/s, 'usage.unknown-option'],
  [/^missing required argument (?<name>'.*')$/, 'usage.missing-argument'],
  [/^option (?<flag>'[^']*') argument missing$/, 'usage.missing-value'],
  [/^required option (?<flag>'.*') not specified$/, 'usage.missing-option'],
  [/^option (?<flag>'[^']*') cannot be used with option (?<other>'.*')$/, 'usage.conflict'],
  [
    /^option (?<flag>'[^']*') argument (?<typed>'.*') is invalid\. Allowed choices are (?<choices>.*)\.$/s,
    'usage.bad-choice',
  ],
  [/^option (?<flag>'[^']*') argument (?<typed>'.*') is invalid\. (?<why>.*)$/s, 'usage.bad-value'],
  [
    /^command-argument value (?<typed>'.*') is invalid for argument (?<name>'[^']*')\. (?<why>.*)$/s,
    'usage.bad-argument',
  ],
  [/^too many arguments for (?<command>'.*')\. Expected (?<expected>\d+) .* (?<got>\d+)\.$/, 'usage.too-many'],
] as const

function complaint(text: string): string {
  const [, fault = text, near] = /^error: (.*?)(?:\n\(Did you mean (?:one of )?(.*)\?\))?\n$/s.exec(text) ?? []
  const [pattern, id] = COMPLAINTS.find(([each]) => each.test(fault)) ?? []
  const { flag = '', other = '', name = '', ...rest } = pattern?.exec(fault)?.groups ?? {}
  const params = { ...rest, flag: term(flag), other: term(other), name: placeholder(name) }
  const suggestion = near ? `\n(${say('suggest.near', { names: anyOf(near.split(', ')) })})` : ''
  return `${say('report.error', { text: { id, params, message: fault } })}${suggestion}\n`
}

/** A complaint about a flag quotes what was typed. */
const withoutPasswords = (text: string): string =>
  text.replace(/(:\/\/[^:/\s]*:).*@/g, '$1***@').replace(/(password=)[^&\s']*/gi, '$1***')

/** The commands that are added to it inherit all this. */
export const rootCommand = (name: string): Command =>
  new Command(name)
    .helpOption('-h, --help', say('help.help'))
    .helpCommand('help [command]', say('help.help'))
    .showHelpAfterError(`  ${say('usage.see-help')}`)
    .configureOutput({ outputError: (text, write) => write(withoutPasswords(complaint(text))) })
    .configureHelp({
      styleTitle: (title) => say(TITLES[title as keyof typeof TITLES]),
      styleUsage: term,
      styleOptionTerm: term,
      styleSubcommandTerm: term,
      styleArgumentTerm: placeholder,
      optionDescription,
    })
