// What the main columns of each system mean. The publisher's dictionaries name the rest.
import type { ColumnNotes } from '../views/form.js'
import { note } from '../views/sql.js'

type Notes = Readonly<Record<string, ColumnNotes>>

const YES_NO = '1 Sim|2 Não|9 Ignorado|0 Ignorado'
const SCHOOLING = '1 Nenhuma|2 1 a 3 anos|3 4 a 7 anos|4 8 a 11 anos|5 12 anos ou mais|9 Ignorado|0 Ignorado'
const LEVELS =
  '0 Sem escolaridade|1 Fundamental I|2 Fundamental II|3 Médio|4 Superior incompleto|5 Superior completo|9 Ignorado'
const MARITAL = '1 Solteiro|2 Casado|3 Viúvo|4 Separado judicialmente|5 União estável|9 Ignorado|0 Ignorado'
const NINETY_NINE = { unknown: [99] }
const NESTED = { isHierarchy: true }

// biome-ignore format: a table
const VITAL: Notes = {
  contador: note('A serial number within its file', 'Número sequencial dentro do arquivo'),
  sexo: note('Sex', 'Sexo', '1 Masculino|2 Feminino|0 Ignorado|9 Ignorado'),
  racacor: note('Race or colour', 'Raça ou cor', '1 Branca|2 Preta|3 Amarela|4 Parda|5 Indígena|9 Ignorado'),
  dtnasc: note('Date of birth', 'Data de nascimento'),
  codmunres: note('Municipality of residence: 7 digits to 2005, then 6', 'Município de residência: 7 dígitos até 2005, depois 6', NESTED),
  codestab: note('The facility, by its CNES number', 'Estabelecimento, pelo número do CNES'),
  idademae: note("Mother's age, in years", 'Idade da mãe, em anos', { unknown: [0, 99] }),
  escmae: note("Mother's years of schooling", 'Anos de estudo da mãe', SCHOOLING),
  escmae2010: note("Mother's level of schooling, from 2010", 'Nível de escolaridade da mãe, desde 2010', LEVELS),
  qtdfilvivo: note("Mother's living children", 'Filhos vivos da mãe', NINETY_NINE),
  qtdfilmort: note("Mother's dead children", 'Filhos mortos da mãe', NINETY_NINE),
  gravidez: note('Kind of pregnancy', 'Tipo de gravidez', '1 Única|2 Dupla|3 Tripla ou mais|9 Ignorado|0 Ignorado'),
  semagestac: note('Weeks of gestation', 'Semanas de gestação', NINETY_NINE),
  parto: note('Kind of delivery', 'Tipo de parto', '1 Vaginal|2 Cesáreo|9 Ignorado|0 Ignorado'),
  peso: note('Weight at birth, in grams', 'Peso ao nascer, em gramas', { unknown: [0, 9999] }),
  difdata: note('Days until the record was received', 'Dias até o recebimento do registro'),
  dtcadastro: note('Date when it was entered', 'Data do cadastro'),
  dtrecebim: note('Date when it was last received', 'Data do último recebimento'),
}

// biome-ignore format: a table
export const DEATHS: Notes = {
  ...VITAL,
  tipobito: note('Fetal or not', 'Óbito fetal ou não fetal', '1 Fetal|2 Não fetal'),
  dtobito: note('Date of death, from 1996', 'Data do óbito, desde 1996'),
  dataobito: note('Date of death, to 1995', 'Data do óbito, até 1995'),
  datanasc: note('Date of birth, to 1995', 'Data de nascimento, até 1995'),
  horaobito: note('Time of death, as HHMM', 'Hora do óbito, como HHMM'),
  idade: note('Age as a unit and two digits: 0 minutes, 1 hours, 2 days, 3 months, 4 years, 5 years over 100', 'Idade como unidade e dois dígitos: 0 minutos, 1 horas, 2 dias, 3 meses, 4 anos, 5 anos acima de 100'),
  munires: note('Municipality of residence, to 1995', 'Município de residência, até 1995', NESTED),
  muniocor: note('Municipality of the death, to 1995', 'Município de ocorrência, até 1995', NESTED),
  codmunocor: note('Municipality of the death', 'Município de ocorrência', NESTED),
  causabas: note('Underlying cause, without its dot', 'Causa básica, sem o ponto', NESTED),
  causabas_o: note('Underlying cause, before any investigation', 'Causa básica original, antes da investigação', NESTED),
  ...Object.fromEntries(['a', 'b', 'c', 'd', 'ii'].map((line) => [`linha${line}`, note(`Causes on line ${line.toUpperCase()} of the certificate, each after a *`, `Causas da linha ${line.toUpperCase()} da declaração, cada uma após um *`)])),
  estciv: note('Marital status', 'Estado civil', MARITAL),
  esc: note('Years of schooling', 'Anos de estudo', SCHOOLING),
  esc2010: note('Level of schooling, from 2010', 'Nível de escolaridade, desde 2010', LEVELS),
  ocup: note('Occupation (CBO)', 'Ocupação (CBO)', NESTED),
  lococor: note('Place of the death', 'Local de ocorrência', '1 Hospital|2 Outro estabelecimento de saúde|3 Domicílio|4 Via pública|5 Outro|6 Aldeia indígena|9 Ignorado|0 Ignorado'),
  pesonasc: note('Weight at birth, in grams, to 1995', 'Peso ao nascer, em gramas, até 1995', { unknown: [0, 9999] }),
  obitoparto: note('When it came, in relation to delivery', 'Momento do óbito em relação ao parto', '1 Antes|2 Durante|3 Depois|9 Ignorado|0 Ignorado'),
  obitograv: note('Death during pregnancy', 'Óbito durante a gravidez', YES_NO),
  obitopuerp: note('Death after a delivery', 'Óbito no puerpério', '1 Até 42 dias|2 De 43 dias a 1 ano|3 Não|9 Ignorado|0 Ignorado'),
  assistmed: note('Medical care was received', 'Recebeu assistência médica', YES_NO),
  necropsia: note('There was an autopsy', 'Houve necropsia', YES_NO),
  circobito: note('Circumstance of an unnatural death', 'Circunstância da morte não natural', '1 Acidente|2 Suicídio|3 Homicídio|4 Outra|9 Ignorado|0 Ignorado'),
  acidtrab: note('It was an accident at work', 'Foi acidente de trabalho', YES_NO),
}

export const OLD_DEATHS: Notes = {
  ...DEATHS,
  lococor: note('Place of the death', 'Local de ocorrência', '1 Hospital|2 Via pública|3 Domicílio|4 Outro|0 Ignorado'),
}

// biome-ignore format: a table
export const BIRTHS: Notes = {
  ...VITAL,
  data_nasc: note('Date of birth, to 1995', 'Data de nascimento, até 1995'),
  muni_mae: note("Mother's municipality, to 1995", 'Município de residência da mãe, até 1995', NESTED),
  muni_ocor: note('Municipality of the birth, to 1995', 'Município de ocorrência, até 1995', NESTED),
  codmunnasc: note('Municipality of the birth', 'Município de ocorrência', NESTED),
  idade_mae: note("Mother's age, in years, to 1995", 'Idade da mãe, em anos, até 1995', NINETY_NINE),
  idadepai: note("Father's age, in years", 'Idade do pai, em anos', NINETY_NINE),
  tipo_parto: note('Kind of delivery, to 1995', 'Tipo de parto, até 1995', '1 Vaginal|2 Cesáreo|3 Fórceps|4 Outro|9 Ignorado|0 Ignorado'),
  locnasc: note('Place of the birth', 'Local de ocorrência', '1 Hospital|2 Outro estabelecimento de saúde|3 Domicílio|4 Outro|5 Aldeia indígena|9 Ignorado'),
  estcivmae: note("Mother's marital status", 'Estado civil da mãe', MARITAL),
  racacormae: note("Mother's race or colour", 'Raça ou cor da mãe', VITAL.racacor?.codes && { codes: VITAL.racacor.codes }),
  gestacao: note('Length of gestation, as a class. The classes changed in 1996', 'Duração da gestação, em classes, que mudaram em 1996'),
  consultas: note('Prenatal visits, as a class', 'Consultas de pré-natal, em classes', '1 Nenhuma|2 1 a 3|3 4 a 6|4 7 ou mais|8 1 a 6|9 Ignorado|0 Ignorado'),
  consprenat: note('Number of prenatal visits', 'Número de consultas de pré-natal', NINETY_NINE),
  mesprenat: note('Month of gestation when prenatal care began', 'Mês de gestação em que o pré-natal começou', NINETY_NINE),
  apgar1: note('Apgar score at one minute', 'Apgar no primeiro minuto', NINETY_NINE),
  apgar5: note('Apgar score at five minutes', 'Apgar no quinto minuto', NINETY_NINE),
  idanomal: note('A congenital anomaly was seen', 'Anomalia congênita identificada', YES_NO),
  codanomal: note('Codes of the anomalies (ICD-10)', 'Códigos das anomalias (CID-10)'),
  tprobson: note('Robson group', 'Grupo de Robson'),
  ...Object.fromEntries(['qtdgestant', 'qtdpartnor', 'qtdpartces'].map((name, at) => [name, note(`Earlier ${['pregnancies', 'vaginal deliveries', 'caesarean deliveries'][at]}`, `${['Gestações', 'Partos vaginais', 'Partos cesáreos'][at]} anteriores`, NINETY_NINE)])),
  ...Object.fromEntries(['fil_vivos', 'fil_mortos', 'fil_abort'].map((name, at) => [name, note(`Earlier ${['live births', 'stillbirths', 'abortions'][at]}, to 1995`, `${['Nascidos vivos', 'Nascidos mortos', 'Abortos'][at]} anteriores, até 1995`, NINETY_NINE)])),
}

// biome-ignore format: a table
export const ADMISSIONS: Notes = {
  n_aih: note('Number of the bill (AIH)', 'Número da AIH'),
  ident: note('Kind of bill: 5 continues a long stay', 'Tipo de AIH: a de tipo 5 continua uma longa permanência', '1 Normal|3 Continuação|5 Longa permanência'),
  ano_cmpt: note('Year of billing', 'Ano de processamento'),
  mes_cmpt: note('Month of billing', 'Mês de processamento'),
  munic_res: note('Municipality of residence', 'Município de residência', NESTED),
  munic_mov: note("The hospital's municipality", 'Município do hospital', NESTED),
  cnes: note('The hospital, by its CNES number', 'Hospital, pelo número do CNES'),
  nasc: note('Date of birth', 'Data de nascimento'),
  sexo: note('Sex', 'Sexo', '1 Masculino|3 Feminino|2 Feminino|0 Ignorado'),
  raca_cor: note('Race or colour', 'Raça ou cor', '01 Branca|02 Preta|03 Parda|04 Amarela|05 Indígena|99 Ignorado'),
  cod_idade: note('The unit of idade', 'Unidade de idade', '2 Dias|3 Meses|4 Anos|5 Anos acima de 100|0 Ignorado'),
  idade: note('Age, in the unit of cod_idade', 'Idade, na unidade de cod_idade'),
  dt_inter: note('Date of admission', 'Data da internação'),
  dt_atend: note('Date of care', 'Data do atendimento'),
  dt_saida: note('Date of discharge', 'Data da saída'),
  dias_perm: note('Days in hospital', 'Dias de permanência'),
  uti_mes_to: note('Days in intensive care, in the month', 'Diárias de UTI no mês'),
  diag_princ: note('Main diagnosis', 'Diagnóstico principal', NESTED),
  diag_secun: note('Secondary diagnosis', 'Diagnóstico secundário', NESTED),
  proc_rea: note('Procedure that was done', 'Procedimento realizado', NESTED),
  morte: note('1 if the patient died', '1 se o paciente morreu'),
  val_tot: note('Amount paid, in the currency of the time', 'Valor total pago, na moeda da época'),
  val_uti: note('Amount paid for intensive care', 'Valor pago por UTI'),
  complex: note('Complexity of the procedure', 'Complexidade do procedimento', '01 Atenção básica|02 Média complexidade|03 Alta complexidade'),
  car_int: note('Kind of admission. The codes changed in 2008', 'Caráter da internação. Os códigos mudaram em 2008'),
}

// biome-ignore format: a table
export const OUTPATIENTS: Notes = {
  pa_qtdapr: note('Quantity approved. Add this up, and not the rows', 'Quantidade aprovada. Some esta coluna, e não as linhas'),
  pa_qtdpro: note('Quantity presented', 'Quantidade apresentada'),
  pa_valapr: note('Amount approved', 'Valor aprovado'),
  pa_valpro: note('Amount presented', 'Valor apresentado'),
  pa_ufmun: note("The provider's municipality", 'Município do estabelecimento', NESTED),
  pa_munpcn: note("The patient's municipality, from 2008", 'Município do paciente, desde 2008', NESTED),
  pa_cmp: note('Month of care, from 2008', 'Mês do atendimento, desde 2008'),
  pa_datref: note('Month of care, to 2007', 'Mês do atendimento, até 2007'),
  pa_proc_id: note('Procedure, from 2008', 'Procedimento, desde 2008', NESTED),
  pa_cidpri: note('Main diagnosis', 'Diagnóstico principal', NESTED),
  pa_idade: note('Age, in years', 'Idade, em anos', { unknown: [999] }),
  pa_docorig: note('Kind of record: C is consolidated, with no patient', 'Instrumento de registro: C é consolidado, sem paciente'),
}

// biome-ignore format: a table
export const NOTIFICATIONS: Notes = {
  id_agravo: note('The disease, by its ICD-10 code', 'Agravo, pelo código da CID-10', NESTED),
  dt_notific: note('Date of notification', 'Data da notificação'),
  dt_sin_pri: note('Date of the first symptoms', 'Data dos primeiros sintomas'),
  sem_not: note('Epidemiological week of notification', 'Semana epidemiológica da notificação'),
  nu_idade_n: note('Age as a unit and three digits: 1 hours, 2 days, 3 months, 4 years', 'Idade como unidade e três dígitos: 1 horas, 2 dias, 3 meses, 4 anos'),
  cs_sexo: note('Sex', 'Sexo', 'M Masculino|F Feminino|I Ignorado'),
  cs_raca: note('Race or colour', 'Raça ou cor', '1 Branca|2 Preta|3 Amarela|4 Parda|5 Indígena|9 Ignorado'),
  id_mn_resi: note('Municipality of residence', 'Município de residência', NESTED),
  id_municip: note('Municipality of notification', 'Município da notificação', NESTED),
  classi_fin: note('Final classification, whose codes depend on the disease', 'Classificação final, com códigos que dependem do agravo'),
  nduplic_n: note('2 marks a duplicate, which is not to be counted', 'O valor 2 marca uma duplicidade, que não deve ser contada'),
}

// biome-ignore format: a table
export const FACILITIES: Notes = {
  cnes: note('Number of the facility', 'Número do estabelecimento'),
  codufmun: note("The facility's municipality", 'Município do estabelecimento', NESTED),
  competen: note('The month. Each repeats the whole stock', 'Competência. Cada mês repete o estoque inteiro'),
  tpgestao: note('Who manages it', 'Tipo de gestão', 'M Municipal|E Estadual|D Dupla|S Sem gestão|Z Não informado'),
  pf_pj: note('Person or company', 'Pessoa física ou jurídica', '1 Pessoa física|3 Pessoa jurídica'),
  tp_unid: note('Kind of facility', 'Tipo de estabelecimento'),
  tp_leito: note('Kind of bed', 'Tipo de leito', '1 Cirúrgico|2 Clínico|3 Complementar|4 Obstétrico|5 Pediátrico|6 Outras especialidades|7 Hospital-dia'),
  codleito: note('Specialty of the bed', 'Especialidade do leito'),
  qt_exist: note('Beds that exist', 'Leitos existentes'),
  qt_sus: note('Beds available to SUS', 'Leitos disponíveis para o SUS'),
  qt_nsus: note('Beds not available to SUS', 'Leitos não disponíveis para o SUS'),
}

// biome-ignore format: a table
export const POPULATION: Notes = {
  cod_mun: note('Municipality, in 7 digits', 'Município, com 7 dígitos', NESTED),
  munic_res: note('Municipality, in 6 digits', 'Município, com 6 dígitos', NESTED),
  sexo: note('Sex', 'Sexo', '1 Masculino|2 Feminino'),
  idade: note('Age in years. 080 is 80 and over', 'Idade em anos. 080 é 80 ou mais'),
  fxetaria: note('First and last age of the group. I000 is unknown', 'Primeira e última idade da faixa. I000 é ignorada'),
  situacao: note('Urban or rural', 'Situação do domicílio', '1 Urbana|2 Rural|3 Não levantada'),
  pop: note('Residents on 1 July', 'Residentes em 1º de julho'),
  populacao: note('Residents', 'Residentes'),
}
