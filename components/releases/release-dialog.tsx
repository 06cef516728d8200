import { useState, type ComponentType, type ReactNode } from 'react'
import { DeploymentDialog } from '@/components/deploy/deployment-dialog'
import { RevertDialog } from '@/components/deploy/revert-dialog'
import { AddPagesDialog } from './add-pages-dialog'
import { ApproveAllDialog, MergeAllDialog } from './bulk-dialogs'
import { RenameDialog } from './name-dialogs'
import type { ReleaseDialogProps } from './release-action-dialog'
import { ApproveDialog, ConfirmReleaseDialog, PublishDialog, SplitDialog } from './review-dialogs'
import { ScheduleReleaseDialog } from './schedule-release-dialog'
import { CancelDateDialog, DeleteReleaseDialog } from './withdraw-dialogs'

const DIALOGS = {
  add: AddPagesDialog,
  approveAll: ApproveAllDialog,
  mergeAll: MergeAllDialog,
  schedule: ScheduleReleaseDialog,
  confirm: ConfirmReleaseDialog,
  approve: ApproveDialog,
  publish: PublishDialog,
  split: SplitDialog,
  cancel: CancelDateDialog,
  rename: RenameDialog,
  delete: DeleteReleaseDialog,
  deployment: ItsDeploymentDialog,
  undo: UndoDialog,
} satisfies Record<string, ComponentType<ReleaseDialogProps>>

export type DialogName = keyof typeof DIALOGS

export function ReleaseDialog({ name, ...props }: ReleaseDialogProps & { name: DialogName }): ReactNode {
  const Named = DIALOGS[name]
  return <Named {...props} />
}

function ItsDeploymentDialog({ release, onClose }: ReleaseDialogProps): ReactNode {
  const [id, setId] = useState(release.deploymentId)
  return id && <DeploymentDialog deploymentId={id} onOpen={setId} onClose={onClose} />
}

function UndoDialog({ release: { deploymentId }, onClose }: ReleaseDialogProps): ReactNode {
  return deploymentId && <RevertDialog deploymentId={deploymentId} onDone={onClose} onClose={onClose} />
}
