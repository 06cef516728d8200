import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query'
import { useCallback, useRef } from 'react'
import { toast } from 'sonner'
import type { ActionName, InputOf, OutputOf } from '@/lib/api/desk'
import { useDesk } from './desk'
import { Failure, FAILURE_TOAST_MS, throwUnreachable } from './failure'

/** A refresh that hangs must not keep an action pending that has succeeded. */
const REFRESH_WAIT_MS = 10_000

export interface ActionOptions<Input, Data> {
  /** The toast for a success. An empty text shows none. */
  success?: string | ((data: Data, input: Input) => string)
  /** The caller shows `error` itself, as a dialog does, so no toast is needed. */
  inlineError?: boolean
  /** Lets a call start while another is pending: for rows that share the action, or where the latest call counts. */
  overlap?: boolean
  /** Runs before the queries refresh, and so before the refresh can unmount the caller. */
  onSuccess?: (data: Data, input: Input) => void
  onError?: (failure: Failure, input: Input) => void
}

type RunAction = <Name extends ActionName>(name: Name, input: InputOf<Name>) => Promise<OutputOf<Name>>

/** Runs an operation in this workspace, with no toast and no refresh. A call gives its output or throws a `Failure`. */
export function useRunAction(): RunAction {
  const { runAction, workspace } = useDesk()
  return useCallback(
    async <Name extends ActionName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> => {
      const result = await runAction(workspace.slug, name, input).catch(throwUnreachable)
      if (!result.ok) throw new Failure(result.error)
      return result.data as OutputOf<Name>
    },
    [runAction, workspace.slug],
  )
}

/**
 * Runs the named operation as a mutation, which is pending until the screen shows the outcome. Meanwhile a further call
 * is taken for a double click and not sent: `mutate` ignores it, and `mutateAsync` rejects.
 */
export function useAction<Name extends ActionName>(
  name: Name,
  options?: ActionOptions<InputOf<Name>, OutputOf<Name>>,
): UseMutationResult<OutputOf<Name>, Failure, InputOf<Name>> {
  const run = useRunAction()
  return useCustomAction((input: InputOf<Name>) => run(name, input), options)
}

/** `useAction` for work that chooses among operations or runs several, with `useRunAction`. */
export function useCustomAction<Input, Data>(
  work: (input: Input) => Promise<Data>,
  { success, inlineError, overlap, onSuccess, onError }: ActionOptions<Input, Data> = {},
): UseMutationResult<Data, Failure, Input> {
  const queryClient = useQueryClient()
  // `isPending` changes only with a later render, which a second press can beat.
  const running = useRef(false)
  // A failure's toast is out of date once the same action has succeeded.
  const failureToast = useRef<string | number>(undefined)
  const mutation = useMutation<Data, Failure, Input>({
    mutationFn: work,
    async onSuccess(data, input) {
      const message = typeof success === 'function' ? success(data, input) : success
      if (failureToast.current !== undefined && !overlap) toast.dismiss(failureToast.current)
      if (message) toast.success(message)
      onSuccess?.(data, input)
      const timeout = new Promise((resolve) => setTimeout(resolve, REFRESH_WAIT_MS))
      await Promise.race([queryClient.invalidateQueries(), timeout])
    },
    onError(failure, input) {
      if (!inlineError) failureToast.current = toast.error(failure.message, { duration: FAILURE_TOAST_MS })
      onError?.(failure, input)
      // A refusal often means that the screen is out of date.
      void queryClient.invalidateQueries()
    },
    onSettled() {
      running.current = false
    },
  })

  function mayStart(): boolean {
    if (running.current && !overlap) return false
    running.current = true
    return true
  }

  return {
    ...mutation,
    mutate: (...call) => (mayStart() ? mutation.mutate(...call) : undefined),
    mutateAsync: (...call) =>
      mayStart() ? mutation.mutateAsync(...call) : Promise.reject(new Error('The call before is still pending.')),
  }
}
