import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  ifNotIn,
  moveCompletionSelection,
  selectedCompletionIndex,
} from '@codemirror/autocomplete'
import { PostgreSQL, type SQLNamespace, sql } from '@codemirror/lang-sql'
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { Compartment, type Extension, Prec } from '@codemirror/state'
import { keymap, placeholder } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { basicSetup, EditorView } from 'codemirror'
import { type ReactNode, useEffect, useRef } from 'react'
import { quoteIdentifier } from '../../src/tables/sql/identifier.js'
import { call, type ResultOf } from '../api.js'

type Words = ResultOf<'views'>

const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName], color: 'var(--accent)', fontWeight: '600' },
  { tag: [tags.string, tags.number], color: 'var(--warn)' },
  { tag: tags.comment, color: 'var(--muted)' },
])

export const inSql = (name: string, reserved: readonly string[] = []): string =>
  /^[a-z_]\w*$/i.test(name) && !reserved.includes(name.toLowerCase()) ? name : quoteIdentifier(name)

/** An indicator is no table, so its name gives way to its query. */
function indicatorsIn({ indicators }: Words): Completion[] {
  return indicators.map(({ name, title }) => ({
    ...{ label: name, detail: title.message, type: 'function', boost: -1 },
    async apply(editor: EditorView, _: Completion, from: number, to: number): Promise<void> {
      const { doc } = editor.state
      const { result, failure } = await call('indicator-sql', { name }).ending
      const isAlone = doc.toString().trim().length === to - from
      const insert = result ? (isAlone ? result : `(${result})`) : `/* ${failure?.message} */`
      if (editor.state.doc === doc) editor.dispatch({ changes: { from, to, insert } })
    },
  }))
}

function languageFor(words: Words): Extension {
  const { views, reserved } = words
  const completionOf = (label: string, type: string): Completion => ({ label, type, apply: inSql(label, reserved) })
  const tableOf = (name: string, columns: readonly string[]): [string, SQLNamespace] => [
    name.replaceAll('.', '\\.'),
    { self: completionOf(name, 'type'), children: columns.map((label) => completionOf(label, 'property')) },
  ]
  const [ready, plain] = [
    views.filter(({ name }) => name.startsWith('br.')),
    views.filter(({ name }) => !name.startsWith('br.')),
  ]
  const schema = {
    ...Object.fromEntries(plain.map(({ name, columns }) => tableOf(name, columns))),
    br: Object.fromEntries(ready.map(({ name, columns }) => tableOf(name.slice('br.'.length), columns))),
  }
  // The language's own completion offers a column only after `table.`, and a ready view only after `br.`.
  const inScope: CompletionSource = (context) => {
    const [text, word] = [context.state.doc.toString().toLowerCase(), context.matchBefore(/[\w.]+/)]
    if (!word || word.text.includes('.')) return null
    const columns = views
      .filter(({ name }) => text.includes(name.toLowerCase()))
      .flatMap(({ name, columns }) =>
        columns.map((label) => ({ ...completionOf(label, 'property'), detail: name, boost: 1 })),
      )
    const options = [...columns, ...ready.map(({ name }) => ({ label: name, type: 'type' })), ...indicatorsIn(words)]
    return { from: word.from, options, validFor: /^[\w-]*$/ }
  }
  return [
    sql({ dialect: PostgreSQL, schema, upperCaseKeywords: true }),
    PostgreSQL.language.data.of({
      autocomplete: ifNotIn(['String', 'LineComment', 'BlockComment', 'QuotedIdentifier'], inScope),
    }),
  ]
}

const NO_WORDS: Words = { views: [], indicators: [], reserved: [] }

/** Nothing is chosen until the user moves into the list, so Enter breaks the line. Tab takes the first. */
const takeCompletion = (editor: EditorView): boolean =>
  (selectedCompletionIndex(editor.state) !== null || moveCompletionSelection(true)(editor)) && acceptCompletion(editor)

interface Props {
  /** A new object puts its text in the place of what was typed. */
  readonly given: { readonly text: string }
  readonly words: Words | undefined
  readonly onChange: (text: string) => void
  readonly onRun: () => void
}

export function SqlEditor(props: Props): ReactNode {
  const { given, words } = props
  const parent = useRef<HTMLDivElement>(null)
  const editor = useRef<EditorView>(null)
  const latest = useRef(props)
  const language = useRef(new Compartment()).current
  latest.current = props
  useEffect(() => {
    const run = (): boolean => {
      latest.current.onRun()
      return true
    }
    const view = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        // Without a completion to accept, Tab leaves the editor.
        Prec.highest(
          keymap.of([
            { key: 'Mod-Enter', run },
            { key: 'Tab', run: takeCompletion },
          ]),
        ),
        ...[
          basicSetup,
          autocompletion({ selectOnOpen: false }),
          syntaxHighlighting(HIGHLIGHTS),
          language.of([]),
          EditorView.lineWrapping,
          placeholder('SELECT … FROM …'),
        ],
        EditorView.contentAttributes.of({ 'aria-label': 'SQL' }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && latest.current.onChange(state.doc.toString()),
        ),
      ],
    })
    editor.current = view
    return () => view.destroy()
  }, [language])
  useEffect(
    () => editor.current?.dispatch({ effects: language.reconfigure(languageFor(words ?? NO_WORDS)) }),
    [language, words],
  )
  useEffect(() => {
    editor.current?.dispatch({ changes: { from: 0, to: editor.current.state.doc.length, insert: given.text } })
  }, [given])
  return <div className="editor" ref={parent} />
}
