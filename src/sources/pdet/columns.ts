// Every column that each table has had, as normalised headers. `a<b<c` is the column `a`, once named `b` or `c`.
// A file that lacks a column marked `!` is not this table.

const PAID_MONTHS = 'janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro'.split(' ')

/** The three `cbo_*` columns are different classifications. */
export const RAIS_VINCULOS = `
  bairros_sp bairros_fortaleza bairros_rj causa_afastamento_1 causa_afastamento_2 causa_afastamento_3
  motivo_desligamento cbo_2002_ocupacao<cbo_ocupacao_2002 cnae_2_0_classe cnae_95_classe distritos_sp
  ind_vinculo_ativo_31_12<vinculo_ativo_31_12 faixa_etaria faixa_rem_media_sm<faixa_remun_media_sm faixa_hora_contrat
  faixa_rem_dez_sm<faixa_remun_dezem_sm faixa_tempo_emprego escolaridade_apos_2005<grau_instrucao_2005_1985
  qtd_hora_contr idade ind_cei_vinculado ind_estabelecimento_participante_simples<ind_simples mes_admissao
  mes_desligamento municipio_trab<mun_trab municipio nacionalidade natureza_juridica ind_portador_defic
  qtd_dias_afastamento raca_cor regiao_adm_df<regioes_adm_df vl_rem_dezembro_nom<vl_remun_dezembro_nom
  vl_rem_dezembro_sm<vl_remun_dezembro_sm vl_rem_media_nom<vl_remun_media_nom vl_rem_media_sm<vl_remun_media_sm
  cnae_2_0_subclasse sexo<sexo_trabalhador tamanho_estabelecimento !tempo_emprego
  tipo_admissao_trabalhador<tipo_admissao tipo_estabelecimento<tipo_estab tipo_estabelecimento_nome<tipo_estab_1
  tipo_deficiencia<tipo_defic tipo_vinculo ibge_subsetor
  ${PAID_MONTHS.map((month) => `vl_rem_${month}_sc<vl_rem_${month}_cc`).join(' ')}
  ano_chegada_brasil ind_trabalho_intermitente<ind_trab_intermitente ind_trabalho_parcial<ind_trab_parcial
  ind_vinculo_abandonado categoria_trabalhador
  cbo_ocupacao cbo_94_ocupacao ibge_subatividade tipo_salario vl_salario_contratual`

export const RAIS_ESTABELECIMENTOS = `
  bairros_sp<bairr_sp bairros_fortaleza<bairro_fort bairros_rj<bairro_rj cnae_2_0_classe cnae_95_classe<clas_cnae_95
  distritos_sp<distrito_sp qtd_vinculos_clt<est_clt_out qtd_vinculos_ativos<estoque
  qtd_vinculos_estatutarios<estoque_esta ind_atividade_ano ind_cei_vinculado<ind_cei_vinc
  ind_estab_participante_pat<ind_estab_participa_pat<ind_pat ind_rais_negativa<ind_rais_neg
  ind_estab_participante_simples<ind_simples !municipio natureza_juridica<nat_jurid
  regiao_adm_df<regioes_adm_df<reg_adm_df cnae_2_0_subclasse tamanho_estabelecimento<tamestab
  tipo_estabelecimento<tipo_estab<tipo_estbl<tipo_estb<tipo_ident uf ibge_subsetor<subs_ibge cep_estab
  tipo_estabelecimento_nome<tipo_estab_1 subativ_ibge nat_estb`

const CAGED_SHARED = `
  cbo_2002_ocupacao cnae_1_0_classe cnae_2_0_subclas faixa_empr_inicio_jan grau_instrucao qtd_hora_contrat ibge_subsetor
  idade ind_aprendiz ind_portador_defic raca_cor salario_mensal saldo_mov !sexo tempo_emprego tipo_estab tipo_defic
  tipo_mov_desagregado uf bairros_sp bairros_fortaleza bairros_rj distritos_sp regioes_adm_df mesorregiao microrregiao
  regiao_adm_rj regiao_adm_sp regiao_corede regiao_corede_04 regiao_gov_sp regiao_senac_pr regiao_senai_pr
  regiao_senai_sp sub_regiao_senai_pr ind_trab_parcial ind_trab_intermitente`

export const CAGED = `
  admitidos_desligados competencia_declarada !municipio ano_declarado ${CAGED_SHARED} cnae_2_0_classe`

export const CAGED_AJUSTES = `
  admitidos_desligados competencia_movimentacao !municipio ano_movimentacao competencia_declarada ${CAGED_SHARED}
  cbo_94_ocupacao regiao_metro_mte`

export const NOVO_CAGED = `
  competenciamov regiao uf !municipio secao subclasse saldomovimentacao cbo2002ocupacao categoria graudeinstrucao idade
  horascontratuais racacor !sexo tipoempregador tipoestabelecimento tipomovimentacao tipodedeficiencia
  indtrabintermitente indtrabparcial salario tamestabjan indicadoraprendiz origemdainformacao competenciadec
  indicadordeforadoprazo unidadesalariocodigo valorsalariofixo`

export const NOVO_CAGED_EXCLUSIONS = NOVO_CAGED.replace(
  'competenciadec',
  'competenciadec competenciaexc indicadordeexclusao',
)
