export interface State {
  /** IBGE's. */
  readonly code: number
  readonly uf: string
  readonly name: string
  readonly region: string
}

export const REGIONS: readonly string[] = ['Norte', 'Nordeste', 'Sudeste', 'Sul', 'Centro-Oeste']

/** The 26 states and the Federal District. */
export const STATE_LIST: readonly State[] =
  `11 RO Rondônia|12 AC Acre|13 AM Amazonas|14 RR Roraima|15 PA Pará|16 AP Amapá|
  17 TO Tocantins|21 MA Maranhão|22 PI Piauí|23 CE Ceará|24 RN Rio Grande do Norte|25 PB Paraíba|26 PE Pernambuco|
  27 AL Alagoas|28 SE Sergipe|29 BA Bahia|31 MG Minas Gerais|32 ES Espírito Santo|33 RJ Rio de Janeiro|35 SP São Paulo|
  41 PR Paraná|42 SC Santa Catarina|43 RS Rio Grande do Sul|50 MS Mato Grosso do Sul|51 MT Mato Grosso|52 GO Goiás|
  53 DF Distrito Federal`
    .split(/\|\s*/)
    .map((text) => ({
      code: Number(text.slice(0, 2)),
      uf: text.slice(3, 5),
      name: text.slice(6),
      region: REGIONS[Number(text[0]) - 1] as string,
    }))

/** As file names spell them. */
export const STATES: ReadonlySet<string> = new Set(STATE_LIST.map(({ uf }) => uf.toLowerCase()).sort())

const BY_CODE = new Map(STATE_LIST.map(({ code, uf }) => [String(code), uf]))

/** Each of IBGE's codes starts with its state's. */
export const stateOfCode = (code: string): string | undefined => BY_CODE.get(code.slice(0, 2))
