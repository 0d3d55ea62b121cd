// A catalogue's entry is one ICU message in both languages. The compiler reads its parameters from its text.

export type Language = 'en' | 'pt'

export type Entry = Readonly<Record<Language, string>>

/** What a user is told, as plain data. Texts of plug-ins, of other programs and of release 0.1.0 have no id. */
export interface Message {
  readonly id?: string
  readonly params?: Readonly<Record<string, Param>>
  /** In English, until a front end puts it in the user's language. */
  readonly message: string
}

/** A list is shown with commas between its items. */
export type Param = string | number | boolean | Message | readonly Param[]

/** Each brace passes from text to an argument, or back. */
type AfterClosings<Text, IsText> = Text extends `${string}}${infer Rest}`
  ? AfterClosings<Rest, IsText extends true ? false : true>
  : IsText

type Argument<Rest> = Rest extends `${infer Head}}${string}`
  ? Head extends `${infer Name}, ${infer Kind}`
    ? [Name, Kind extends `select${string}` ? string | boolean : number]
    : [Head, Exclude<Param, boolean>]
  : never

type Arguments<Text, IsText = true, Found = never> = Text extends `${infer Before}{${infer Rest}`
  ? AfterClosings<Before, IsText> extends true
    ? Arguments<Rest, false, Found | Argument<Rest>>
    : Arguments<Rest, true, Found>
  : Found

/** The front end gives these. */
type Implicit = 'language' | `option_${string}`

export type ParamsOf<Text> = {
  readonly [Each in Arguments<Text> as Each extends [infer Name extends string, unknown]
    ? Exclude<Name, Implicit>
    : never]: Each extends [string, infer Type] ? Type : never
}

type NamesOf<Text> = Arguments<Text> extends infer Each ? (Each extends [infer Name, unknown] ? Name : never) : never

type Unshared<A, B> = Exclude<NamesOf<A>, NamesOf<B>> | Exclude<NamesOf<B>, NamesOf<A>>

type Agreeing<Entries extends Record<string, Entry>> = {
  [Id in keyof Entries]: [Unshared<Entries[Id]['en'], Entries[Id]['pt']>] extends [never]
    ? unknown
    : { readonly inOneLanguageOnly: Unshared<Entries[Id]['en'], Entries[Id]['pt']> }
}

/** Does not compile if an entry lacks a language, or if its two texts take different parameters. */
export const entries = <const Entries extends Record<string, Entry>>(all: Entries & Agreeing<Entries>): Entries => all
