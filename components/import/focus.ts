/** For the heading of a step, which has replaced the button that led to it. */
export function takeFocus(heading: HTMLElement | null): void {
  if (!heading) return
  window.scrollTo(0, 0)
  heading.focus({ preventScroll: true })
}

/** For a question, which on a phone is below all the options. */
export function bringIntoView(question: HTMLElement | null): void {
  question?.scrollIntoView({ block: 'nearest' })
}
