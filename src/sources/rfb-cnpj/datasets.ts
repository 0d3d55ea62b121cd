import type { Signs } from '../../lake/index.js'
import type { Field } from '../../tables/index.js'
import type { Dataset } from '../declared/form.js'
import { fieldsOf, shows } from '../declared/layers.js'

export interface Table extends Dataset {
  /** Published as `PARTS`, all of which are needed. */
  readonly split?: boolean
  /** In the order of the file, which has no header. */
  readonly fields: readonly Field[]
}

export const PARTS: readonly string[] = [...'0123456789']

const fields = (names: string): Field[] =>
  fieldsOf(names, (name) =>
    name.startsWith('data_')
      ? { type: 'date', format: 'YYYYMMDD', nullTokens: ['0', '00000000'] }
      : { type: name === 'capital_social' ? 'decimal(20,2)' : 'text' },
  )

// The files have no header and no month. One with another number of fields fails anyway, which leaves a few twins.
const unlike = (...clue: Parameters<typeof shows>): Signs => ({ clues: [shows(...clue)] })

/** Codes are 2, 3, 4 or 7 digits wide, by their table. */
const codes = (id: string, en: string, pt: string, otherWidths: string): Table => ({
  id,
  description: { en: `Codes of ${en}`, pt: `Códigos de ${pt}` },
  fields: fields('codigo descricao'),
  signs: unlike('codigo', `^(${otherWidths})$`, 'codes of another table', 'códigos de outra tabela'),
})

export const TABLES: readonly Table[] = [
  {
    id: 'empresas',
    description: {
      en: 'Companies: name, legal form, capital and size',
      pt: 'Empresas: razão social, natureza jurídica, capital e porte',
    },
    split: true,
    fields: fields(`cnpj_basico razao_social natureza_juridica qualificacao_responsavel capital_social porte_empresa
      ente_federativo_responsavel`),
    signs: unlike('porte_empresa', '^\\d{8}$', 'a date, as in simples,', 'uma data, como em simples,'),
  },
  {
    id: 'estabelecimentos',
    description: {
      en: 'Head offices and branches: status, activities and address',
      pt: 'Estabelecimentos (matrizes e filiais): situação, atividades e endereço',
    },
    split: true,
    fields: fields(`cnpj_basico cnpj_ordem cnpj_dv identificador_matriz_filial nome_fantasia situacao_cadastral
      data_situacao_cadastral motivo_situacao_cadastral nome_cidade_exterior pais data_inicio_atividade
      cnae_fiscal_principal cnae_fiscal_secundaria tipo_logradouro logradouro numero complemento bairro cep uf municipio
      ddd1 telefone1 ddd2 telefone2 ddd_fax fax correio_eletronico situacao_especial data_situacao_especial`),
  },
  {
    id: 'socios',
    description: { en: 'Partners of companies', pt: 'Sócios das empresas' },
    split: true,
    fields: fields(`cnpj_basico identificador_socio nome_socio cnpj_cpf_socio qualificacao_socio data_entrada_sociedade
      pais representante_legal nome_representante_legal qualificacao_representante_legal faixa_etaria`),
  },
  {
    id: 'simples',
    description: {
      en: 'Options for the Simples Nacional and MEI tax regimes',
      pt: 'Opções pelo Simples Nacional e pelo MEI',
    },
    fields: fields(`cnpj_basico opcao_simples data_opcao_simples data_exclusao_simples opcao_mei data_opcao_mei
      data_exclusao_mei`),
    signs: unlike('opcao_mei', '^\\d+,\\d+$', 'an amount, as in empresas,', 'um valor, como em empresas,'),
  },
  codes('cnaes', 'economic activities', 'atividades econômicas (CNAE)', '\\d{2,4}'),
  codes('motivos', 'reasons for a registration status', 'motivos da situação cadastral', '\\d{3,4}|\\d{7}'),
  codes('municipios', 'municipalities', 'municípios', '\\d{2,3}|\\d{7}'),
  codes('naturezas', 'legal forms', 'naturezas jurídicas', '\\d{2,3}|\\d{7}'),
  codes('paises', 'countries', 'países', '\\d{2}|\\d{4}|\\d{7}'),
  codes('qualificacoes', 'the roles of partners', 'qualificações de sócios', '\\d{3,4}|\\d{7}'),
]
