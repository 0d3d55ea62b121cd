import { type InputHTMLAttributes, type KeyboardEvent, type ReactNode, useContext, useId, useState } from 'react'
import { say } from '../language.js'
import { PlaceContext } from '../place.js'
import { echoOf, itemsOf, listText, localValue, plainValue } from '../typed-values.js'

interface FieldProps {
  readonly label: string
  /** In a table, whose heading shows it. */
  readonly isBare?: boolean
  readonly hint?: string
}

function Field({ label, isBare, hint, children }: FieldProps & { children: (id: string) => ReactNode }): ReactNode {
  const id = useId()
  return (
    <div className="field">
      <label htmlFor={id} className={isBare ? 'unseen' : undefined}>
        {label}
      </label>
      {children(id)}
      {hint && <small>{hint}</small>}
    </div>
  )
}

type TextProps = FieldProps & Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange' | 'value'>

/** An empty field gives undefined. While it has the focus it shows what was typed, whatever the caller makes of that. */
export function TextField({
  label,
  isBare,
  hint,
  value,
  onChange,
  ...rest
}: TextProps & { value: unknown; onChange: (text: string | undefined) => void }): ReactNode {
  const [typed, setTyped] = useState<string>()
  return (
    <Field {...{ label, isBare, hint }}>
      {(id) => (
        <input
          {...{ id, spellCheck: false, autoComplete: 'off', ...rest }}
          value={typed ?? String(value ?? '')}
          onBlur={() => setTyped(undefined)}
          onChange={({ target }) => {
            setTyped(target.value)
            onChange(target.value || undefined)
          }}
        />
      )}
    </Field>
  )
}

const readAs = (text: string): string => `${say('Read as', 'Lido como')}: ${text}`

/** A number or a date, typed in the page's language. */
export function ValueField({
  value,
  onChange,
  ...rest
}: TextProps & { value: unknown; onChange: (text: string | undefined) => void }): ReactNode {
  const hint = /^\d{0,3}$/.test(String(value ?? '')) ? undefined : readAs(echoOf(value))
  return (
    <TextField
      {...{ hint, ...rest }}
      value={localValue(value)}
      onChange={(text) => onChange(text && plainValue(text))}
    />
  )
}

export function NumberField({
  onChange,
  ...rest
}: TextProps & { value: unknown; onChange: (value: number | string | undefined) => void }): ReactNode {
  // What is no number goes into the file as it is, where it is named as a mistake.
  const numberOf = (text: string): number | string => (Number.isNaN(Number(text)) ? text : Number(text))
  return <ValueField inputMode="decimal" size={6} {...rest} onChange={(text) => onChange(text && numberOf(text))} />
}

/** With `areValues`, its items are numbers or dates. */
export function ListField({
  value,
  onChange,
  areValues,
  ...rest
}: TextProps & { value: unknown; areValues?: boolean; onChange: (items: string[] | undefined) => void }): ReactNode {
  const items = [value ?? []].flat().map(String)
  return (
    <TextField
      placeholder="a; b"
      hint={
        items.length > 1 || areValues
          ? readAs(items.map((item) => `[${areValues ? echoOf(item) : item}]`).join(' '))
          : undefined
      }
      {...rest}
      value={listText(areValues ? items.map(localValue) : items)}
      onChange={(text) => onChange(text ? itemsOf(text).map(areValues ? plainValue : String) : undefined)}
    />
  )
}

export function Check({
  label,
  value,
  onChange,
}: {
  label: string
  value: unknown
  onChange: (isOn: boolean) => void
}): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={Boolean(value)} onChange={({ target }) => onChange(target.checked)} /> {label}
    </label>
  )
}

export function TextArea({
  value,
  onChange,
  rows = 5,
  ...field
}: FieldProps & { value: string; rows?: number; onChange: (text: string) => void }): ReactNode {
  return (
    <Field {...field}>
      {(id) => (
        <textarea {...{ id, value, rows }} spellCheck={false} onChange={({ target }) => onChange(target.value)} />
      )}
    </Field>
  )
}

export type Options<Value> = readonly (Value | readonly [value: Value, label: string, group?: string])[]

export function Select<Value extends string>({
  value,
  options,
  onChange,
  ...field
}: FieldProps & { value: Value; options: Options<Value>; onChange: (value: Value) => void }): ReactNode {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option))
  // A value that was written by hand must not look like another.
  const all = pairs.some(([each]) => each === value) ? pairs : [[value, value], ...pairs]
  return (
    <Field {...field}>
      {(id) => (
        <select {...{ id, value }} onChange={({ target }) => onChange(target.value as Value)}>
          {Array.from(
            Map.groupBy(all, ([, , group]) => group),
            ([group, own]) => {
              const items = own.map(([each, label]) => (
                <option key={each} value={each}>
                  {label}
                </option>
              ))
              return group ? (
                <optgroup key={group} label={group}>
                  {items}
                </optgroup>
              ) : (
                items
              )
            },
          )}
        </select>
      )}
    </Field>
  )
}

export function Choice<Value extends string>({
  label,
  value,
  options,
  onChange,
}: {
  label: string
  value: Value
  options: Readonly<Record<Value, string>>
  onChange: (value: Value) => void
}): ReactNode {
  const name = useId()
  return (
    <fieldset className="choice">
      <legend className="unseen">{label}</legend>
      {Object.entries<string>(options).map(([each, text]) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each as Value)} />
          {text}
        </label>
      ))}
    </fieldset>
  )
}

interface TabsProps<Value extends string> {
  readonly label: string
  readonly value: Value
  readonly tabs: Readonly<Partial<Record<Value, ReactNode>>>
  readonly onChange: (value: Value) => void
  readonly className?: string
  readonly children: ReactNode
}

export function Tabs<Value extends string>({
  label,
  value,
  tabs,
  onChange,
  className = 'tabs',
  children,
}: TabsProps<Value>): ReactNode {
  const id = useId()
  const names = Object.keys(tabs) as Value[]
  const move = ({ key }: KeyboardEvent): void => {
    const at = names.indexOf(value)
    const place = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[key]
    const next = place === undefined ? undefined : names.at(place)
    if (!next) return
    onChange(next)
    document.getElementById(id + next)?.focus()
  }
  return (
    <>
      <div role="tablist" className={className} aria-label={label} onKeyDown={move}>
        {names.map((name) => (
          <button
            key={name}
            id={id + name}
            type="button"
            role="tab"
            aria-selected={name === value}
            tabIndex={name === value ? 0 : -1}
            onClick={() => onChange(name)}
          >
            {tabs[name]}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={id + value} className={`${className}-panel`} key={value}>
        {children}
      </div>
    </>
  )
}

export function Code({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState<string>()
  return (
    <div className="code">
      <pre>{text}</pre>
      <button type="button" onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}>
        {copied === text ? say('Copied', 'Copiado') : say('Copy', 'Copiar')}
      </button>
    </div>
  )
}

/** As it must be typed on this machine, where Lagoa may not be on the PATH. */
export function Command({ text }: { text: string }): ReactNode {
  const launcher = useContext(PlaceContext)?.launcher ?? 'lagoa'
  return <Code text={text.replace(/^lagoa /gm, () => `${launcher} `)} />
}
