import type { Field } from '../../tables/schema/contract.js'

export interface Table {
  readonly id: string
  readonly description: string
  /** Published as `PARTS`, all of which are needed. */
  readonly split?: boolean
  /** In the order of the file, which has no header. */
  readonly fields: readonly Field[]
}

export const PARTS: readonly string[] = [...'0123456789']

function fieldOf(name: string): Field {
  if (name.startsWith('data_')) return { name, type: 'date', format: 'YYYYMMDD', nullTokens: ['0', '00000000'] }
  return { name, type: name === 'capital_social' ? 'decimal(20,2)' : 'text' }
}

function fields(names: string): Field[] {
  return names.split(/\s+/).map(fieldOf)
}

const CODE_TABLES = {
  cnaes: 'economic activities',
  motivos: 'reasons for a registration status',
  municipios: 'municipalities',
  naturezas: 'legal forms',
  paises: 'countries',
  qualificacoes: 'the roles of partners',
}

export const TABLES: readonly Table[] = [
  {
    id: 'empresas',
    description: 'Companies: name, legal form, capital and size',
    split: true,
    fields: fields(`cnpj_basico razao_social natureza_juridica qualificacao_responsavel capital_social porte_empresa
      ente_federativo_responsavel`),
  },
  {
    id: 'estabelecimentos',
    description: 'Head offices and branches: status, activities and address',
    split: true,
    fields: fields(`cnpj_basico cnpj_ordem cnpj_dv identificador_matriz_filial nome_fantasia situacao_cadastral
      data_situacao_cadastral motivo_situacao_cadastral nome_cidade_exterior pais data_inicio_atividade
      cnae_fiscal_principal cnae_fiscal_secundaria tipo_logradouro logradouro numero complemento bairro cep uf municipio
      ddd1 telefone1 ddd2 telefone2 ddd_fax fax correio_eletronico situacao_especial data_situacao_especial`),
  },
  {
    id: 'socios',
    description: 'Partners of companies',
    split: true,
    fields: fields(`cnpj_basico identificador_socio nome_socio cnpj_cpf_socio qualificacao_socio data_entrada_sociedade
      pais representante_legal nome_representante_legal qualificacao_representante_legal faixa_etaria`),
  },
  {
    id: 'simples',
    description: 'Options for the Simples Nacional and MEI tax regimes',
    fields: fields(`cnpj_basico opcao_simples data_opcao_simples data_exclusao_simples opcao_mei data_opcao_mei
      data_exclusao_mei`),
  },
  ...Object.entries(CODE_TABLES).map(([id, subject]) => ({
    id,
    description: `Codes of ${subject}`,
    fields: fields('codigo descricao'),
  })),
]
