import pLimit from 'p-limit'
import { useEffect, useState } from 'react'
import { useRunAction } from '@/components/data/use-action'
import type { Format, ImportResult, Progress, TableLayout } from '@/lib/transfer/import/result'
import { readImportAnswer, type ImportAnswer } from './answer'
import type { ChosenOptions } from './choices'

const PAUSE_MS = 200

/**
 * What earlier previews found in the file. It is kept when a preview fails, so that the option at fault can be changed
 * back.
 */
export interface FileFacts {
  format?: Format
  table?: TableLayout
  lastResult?: ImportResult
  /**
   * Why the last preview could not use the columns. It stays until the next preview, so that the fields do not jump.
   */
  columnsProblem?: string
}

export interface Preview extends FileFacts {
  /** The preview for the present options. Absent until it arrives. */
  answer?: ImportAnswer
  progress?: Progress
  options: ChosenOptions
  again: () => void
}

/** Previews whenever the options change. Not a desk query, which would read the whole file again after every action. */
export function usePreview(uploadId: string, optionsFor: (format?: Format) => ChosenOptions): Preview {
  const run = useRunAction()
  const [seen, setSeen] = useState<FileFacts & { key?: string; answer?: ImportAnswer }>({})
  const [running, setRunning] = useState<{ key: string; progress: Progress }>()
  const [round, setRound] = useState(0)
  // The server runs a workspace's previews one by one, wanted or not, so a run of changes must not start one each.
  const [inTurn] = useState(() => pLimit(1))
  const options = optionsFor(seen.format)
  const asked = JSON.stringify(options)
  const key = `${round} ${asked}`

  useEffect(() => {
    let wanted = true
    async function preview(): Promise<void> {
      if (!wanted) return
      const call = run('importUpload', { ...(JSON.parse(asked) as ChosenOptions), uploadId })
      const answer = await readImportAnswer(call, (progress) => setRunning({ key, progress }))
      if (!wanted) return
      const { result, error } = answer
      setSeen(({ format, table, lastResult }) => ({
        key,
        answer,
        format: result?.format ?? format,
        table: result?.table ?? error?.table ?? table,
        lastResult: result ?? lastResult,
        columnsProblem: error?.asks === 'columns' ? error.message : undefined,
      }))
    }
    const timer = setTimeout(() => void inTurn(preview), PAUSE_MS)
    return () => {
      wanted = false
      clearTimeout(timer)
    }
  }, [run, uploadId, asked, key, inTurn])

  return {
    ...seen,
    answer: seen.key === key ? seen.answer : undefined,
    progress: running?.key === key ? running.progress : undefined,
    options,
    again: () => setRound((last) => last + 1),
  }
}
