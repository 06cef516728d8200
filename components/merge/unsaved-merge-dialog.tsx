import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { SkeletonRows } from '@/components/ui/skeleton'
import type { Merged } from '@/lib/content/diff/merge-content'
import type { Content } from '@/lib/content/documents/content'
import { MergeView, type MergeViewProps } from './merge-view'
import { useSettlement } from './use-settlement'

interface UnsavedMergeDialogProps extends Omit<MergeViewProps, 'settlement'> {
  title: string
  description: ReactNode
  /** Undefined until the versions have loaded. It must keep its identity, or the choices start afresh. */
  merged: Merged | undefined
  /** Stands in for the merge until then. */
  loading?: ReactNode
  /** More buttons, at the start of the footer. */
  actions?: ReactNode
  onMerged: (content: Content) => void
  onClose: () => void
}

/** Merges a change into text that is not saved yet. It saves nothing. */
export function UnsavedMergeDialog(props: UnsavedMergeDialogProps): ReactNode {
  const { title, description, merged, loading = <SkeletonRows rows={3} />, actions, onMerged, onClose, ...view } = props
  const settlement = useSettlement(merged)

  function submit(): void {
    if (!settlement.result) return
    onMerged(settlement.result)
    onClose()
  }
  const footer = (
    <>
      <div className="flex grow flex-wrap gap-2">{actions}</div>
      <Button onClick={onClose}>Not now</Button>
      <Button type="submit" variant="primary" unavailable={settlement.unavailable}>
        Use the merged text
      </Button>
    </>
  )
  return (
    <Dialog title={title} description={description} size="lg" onClose={onClose} onSubmit={submit} footer={footer}>
      <div role="group" aria-label="Changes" tabIndex={0} data-autofocus className="flex flex-col gap-3 outline-none">
        {merged ? <MergeView settlement={settlement} {...view} /> : loading}
      </div>
    </Dialog>
  )
}
