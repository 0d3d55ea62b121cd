import { entries } from '../entry.js'

export const plugins = entries({
  'plugin.from': { en: 'From {packageName}', pt: 'Do pacote {packageName}' },
  'plugin.slow': { en: 'its code did not load in {seconds} s', pt: 'o código dele não carregou em {seconds} s' },
  'plugin.ended': {
    en: 'its code ended its process ({hasSignal, select, true {{signal}} other {exit code {code}}})',
    pt: 'o código dele encerrou o processo ({hasSignal, select, true {{signal}} other {código de saída {code}}})',
  },
  'plugin.bad-id': {
    en: '{id} cannot be a source id: start with a letter, and use up to 40 of a-z, 0-9 and "-"',
    pt: '{id} não pode ser o id de uma fonte: comece com uma letra e use até 40 caracteres entre a-z, 0-9 e "-"',
  },
  'plugin.built-in-id': { en: '{id} is the id of a built-in source', pt: '{id} é o id de uma fonte embutida' },
  'plugin.reserved-id': { en: '{id} is a name that Lagoa keeps for itself', pt: '{id} é um nome reservado pelo Lagoa' },
  'plugin.unreadable': { en: '{path} cannot be read ({cause})', pt: 'não foi possível ler {path} ({cause})' },
  'plugin.no-declaration': { en: 'its package.json needs {example}', pt: 'o package.json dele precisa de {example}' },
  'plugin.module-outside': {
    en: 'its "lagoa.module", {module}, is outside the package',
    pt: 'o "lagoa.module" dele, {module}, está fora do pacote',
  },
  'plugin.bad-lake': {
    en: 'its "lagoa.lake" is neither true nor false',
    pt: 'o "lagoa.lake" dele não é true nem false',
  },
  'plugin.bad-catalog': {
    en: 'its catalog needs "datasets" and "list"',
    pt: 'o catalog dele precisa de "datasets" e "list"',
  },
  'plugin.bad-converter': {
    en: 'its converter needs "datasetIds" and "inventory"',
    pt: 'o converter dele precisa de "datasetIds" e "inventory"',
  },
  'plugin.other-source': {
    en: 'its converter is for {other}, and not {sourceId}',
    pt: 'o converter dele é de {other}, e não de {sourceId}',
  },
  'plugin.no-conversion': {
    en: 'it offers no conversion, and does not say "lake": false',
    pt: 'ele não oferece conversão nem declara "lake": false',
  },
  'plugin.no-catalog': { en: 'it offers no catalog', pt: 'ele não oferece um catalog' },
  'plugin.source-changed': { en: 'it now declares the source {sourceId}', pt: 'ele agora declara a fonte {sourceId}' },
  'plugin.folder-left-out': {
    en: 'The plug-ins in {dir} are left out: {cause}.',
    pt: 'Os plug-ins em {dir} ficam de fora: {cause}.',
  },
  'plugin.broken': {
    en: 'The plug-in {packageName} (source {sourceId}) is broken: {cause}.',
    pt: 'O plug-in {packageName} (fonte {sourceId}) está com defeito: {cause}.',
  },
  'plugin.broken-hint': {
    en: 'Install a version that works, or remove it with: lagoa uninstall {packageName}',
    pt: 'Instale uma versão que funcione ou remova-o com: lagoa uninstall {packageName}',
  },
  'plugin.package-hint': {
    en: 'Give a plug-in that you trust: npm:<package> for one on the registry, ./<folder>, a tarball or a git address.',
    pt: 'Informe um plug-in de sua confiança: npm:<pacote> para um do registro, ./<pasta>, um tarball ou um endereço git.',
  },
  'plugin.not-a-package': {
    en: '{name} is not a built-in source, and nothing was installed.',
    pt: '{name} não é uma fonte embutida, e nada foi instalado.',
  },
  'plugin.needs-npm': {
    en: 'Installing a plug-in needs npm, which is not on the PATH.',
    pt: 'Para instalar um plug-in é preciso o npm, que não está no PATH.',
  },
  'plugin.npm-silent': { en: 'it failed', pt: 'ele falhou' },
  'plugin.npm-failed': { en: 'npm cannot install {spec}: {cause}', pt: 'O npm não conseguiu instalar {spec}: {cause}' },
  'plugin.not-installed': {
    en: '{packageName} was not installed: {cause}.',
    pt: '{packageName} não foi instalado: {cause}.',
  },
  'plugin.rival-hint': {
    en: 'Remove that first: lagoa uninstall {other}',
    pt: 'Remova-o antes: lagoa uninstall {other}',
  },
  'plugin.rival': {
    en: '{other} already provides the source {sourceId}.',
    pt: '{other} já fornece a fonte {sourceId}.',
  },
  'plugin.is-built-in': { en: 'It is built in.', pt: 'Essa fonte vem embutida no Lagoa.' },
  'plugin.unknown': { en: 'No plug-in named {name} is installed.', pt: 'Não há plug-in instalado com o nome {name}.' },
})
