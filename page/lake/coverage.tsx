import { type ReactNode, useState } from 'react'
import type { Coverage } from '../../src/answers/explore/coverage.js'
import type { Axes } from '../../src/answers/explore/coverage-counts.js'
import type { LakeTable } from '../../src/answers/explore/tables.js'
import { counted, percent, rowCount, say } from '../language.js'
import { Select } from '../parts/controls.js'
import { Badge, Empty, Loaded, Working } from '../parts/notices.js'
import { usePage } from '../parts/table.js'
import { useLakeJob } from '../place.js'
import { HeatMap, type HeatRow } from './heat-map.js'

function RowMap({ axes, periods, states }: Coverage): ReactNode {
  const rows = states.map(({ state, rows: counts }): HeatRow => {
    const most = Math.max(1, ...counts)
    // Rows that lack a state or a period are not expected everywhere.
    const isExpected = (at: number): boolean => (state !== '' || !axes.state) && (periods[at] !== '' || !axes.period)
    return {
      name: state || (axes.state ? say('no state', 'sem UF') : say('all', 'todas')),
      cells: counts.map((found, at) => ({
        level: found > 0 ? found / most : isExpected(at) ? null : undefined,
        text: rowCount(found),
      })),
    }
  })
  const gaps = rows.flatMap(({ cells }) => cells).filter(({ level }) => level === null).length
  const label = say('Rows by period and state', 'Linhas por período e UF')
  return (
    <section>
      <h2>
        {label}{' '}
        <Badge tone={gaps > 0 ? 'bad' : 'good'}>
          {gaps > 0 ? counted(gaps, 'gap(s)', 'lacuna(s)') : say('no gaps', 'sem lacunas')}
        </Badge>
      </h2>
      <p className="legend">
        <i className="ramp" /> {say("from few rows to the state's most", 'de poucas linhas ao máximo da UF')}{' '}
        <span>
          <i className="gap" /> {say('no rows', 'nenhuma linha')}
        </span>
      </p>
      <HeatMap className="of-rows" {...{ label, periods, rows }} />
    </section>
  )
}

function NullMap({ periods, nulls }: Coverage): ReactNode {
  const { shown, pager } = usePage(nulls, 30)
  const emptied = nulls.filter(({ emptiedIn }) => emptiedIn).length
  const label = say('Nulls over time', 'Nulos ao longo do tempo')
  const rows = shown.map(({ column, shares, emptiedIn }) => ({
    name: column,
    badge: emptiedIn && <Badge tone="warn">{say(`empty in ${emptiedIn}`, `vazia em ${emptiedIn}`)}</Badge>,
    cells: shares.map((share) => ({
      level: share ?? undefined,
      text: share === null ? say('no data', 'sem dados') : `${percent(share)} ${say('null', 'nulos')}`,
    })),
  }))
  return (
    <section>
      <h2>
        {label}{' '}
        {emptied > 0 && <Badge tone="warn">{counted(emptied, 'column(s) emptied', 'coluna(s) esvaziada(s)')}</Badge>}
      </h2>
      <p className="legend of-nulls">
        <i className="ramp" /> {say('from no null to all null', 'de nenhum nulo a tudo nulo')}
      </p>
      <HeatMap className="of-nulls" {...{ label, periods, rows }} />
      {pager}
    </section>
  )
}

export function CoverageTab({ name }: LakeTable): ReactNode {
  const [asked, setAsked] = useState<Partial<Axes>>({})
  const job = useLakeJob('coverage', { name, ...asked })
  const labels = { period: say('Period', 'Período'), state: say('State', 'UF') }
  return (
    <Loaded job={{ ...job, reload: () => ((asked.period ?? asked.state) === undefined ? job.reload() : setAsked({})) }}>
      {(coverage) =>
        coverage.periods.length === 0 ? (
          <Empty title={say('It has no rows.', 'Não há linhas.')} />
        ) : (
          <>
            <div className="fields">
              {(['period', 'state'] as const).map(
                (axis) =>
                  coverage.choices[axis].length > 0 && (
                    <Select
                      key={axis}
                      label={labels[axis]}
                      value={asked[axis] ?? coverage.axes[axis]}
                      options={[...coverage.choices[axis], ['', say('none', 'nenhum')]]}
                      onChange={(column) => setAsked({ ...coverage.axes, [axis]: column })}
                    />
                  ),
              )}
              {job.isBusy && <Working onCancel={job.cancel} />}
            </div>
            <RowMap {...coverage} />
            <NullMap {...coverage} />
          </>
        )
      }
    </Loaded>
  )
}
