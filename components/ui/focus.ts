/** A ref that focuses a step's heading, because the step has replaced the button that had the focus. */
export function takeFocus(heading: HTMLElement | null): void {
  if (!heading) return
  window.scrollTo(0, 0)
  heading.focus({ preventScroll: true })
}

/** A ref that scrolls its element into view, for a message that may appear out of sight. */
export function bringIntoView(question: HTMLElement | null): void {
  question?.scrollIntoView({ block: 'nearest' })
}
