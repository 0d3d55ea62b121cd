import { acceptCompletion, type CompletionSource, completeFromList, ifNotIn } from '@codemirror/autocomplete'
import { PostgreSQL, sql } from '@codemirror/lang-sql'
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { Compartment, type Extension, Prec } from '@codemirror/state'
import { keymap, placeholder } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { basicSetup, EditorView } from 'codemirror'
import { type ReactNode, useEffect, useRef } from 'react'
import { quoteIdentifier } from '../../src/tables/sql/identifier.js'
import type { ResultOf } from '../api.js'

type Views = ResultOf<'views'>

const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName], color: 'var(--accent)', fontWeight: '600' },
  { tag: [tags.string, tags.number], color: 'var(--warn)' },
  { tag: tags.comment, color: 'var(--muted)' },
])

export const inSql = (name: string): string => (/^[a-z_]\w*$/i.test(name) ? name : quoteIdentifier(name))

/** The language's own completion offers a column only after `table.`. These are of every view that the text names. */
function columnsInScope(views: Views): CompletionSource {
  return ifNotIn(['String', 'LineComment', 'BlockComment', 'QuotedIdentifier', 'CompositeIdentifier'], (context) => {
    const text = context.state.doc.toString().toLowerCase()
    const named = views.filter(({ view }) => text.includes(view.toLowerCase()))
    const options = named.flatMap(({ view, columns }) =>
      columns.map((label) => ({ label, apply: inSql(label), detail: view, type: 'property', boost: 1 })),
    )
    return completeFromList(options)(context)
  })
}

function languageFor(views: Views): Extension {
  const schema = Object.fromEntries(views.map(({ view, columns }) => [view.replaceAll('.', '\\.'), columns]))
  return [
    sql({ dialect: PostgreSQL, schema, upperCaseKeywords: true }),
    PostgreSQL.language.data.of({ autocomplete: columnsInScope(views) }),
  ]
}

interface Props {
  /** A new object puts its text in the place of what was typed. */
  readonly given: { readonly text: string }
  readonly views: Views | undefined
  readonly onChange: (text: string) => void
  readonly onRun: () => void
}

export function SqlEditor(props: Props): ReactNode {
  const { given, views } = props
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
            { key: 'Tab', run: acceptCompletion },
          ]),
        ),
        ...[
          basicSetup,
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
    () => editor.current?.dispatch({ effects: language.reconfigure(languageFor(views ?? [])) }),
    [language, views],
  )
  useEffect(() => {
    editor.current?.dispatch({ changes: { from: 0, to: editor.current.state.doc.length, insert: given.text } })
  }, [given])
  return <div className="editor" ref={parent} />
}
