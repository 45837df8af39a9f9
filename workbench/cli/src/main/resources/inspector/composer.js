// The box to type in, with Send and Stop.
import { clearAlert, showAlert } from './alert.js'
import { byId } from './dom.js'

const [form, prompt, sendButton, stopButton] = ['composer', 'prompt', 'send', 'stop'].map(byId)

export function setUpComposer({ send, stop }) {
  form.onsubmit = (event) => {
    event.preventDefault()
    const text = prompt.value
    if (!text.trim() || sendButton.hidden) return
    prompt.value = ''
    clearAlert()
    send(text).catch((error) => {
      prompt.value = text + prompt.value
      showAlert(error)
    })
  }
  prompt.onkeydown = (event) => {
    // While an input method is composing, Enter picks a character.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return
    event.preventDefault()
    form.requestSubmit()
  }
  stopButton.onclick = () => stop().catch(showAlert)
  document.addEventListener('keydown', (event) => {
    if (event.key === 'Escape' && !event.isComposing && !stopButton.hidden) stopButton.click()
  })
}

export function showAnswering(answering) {
  if (document.activeElement === (answering ? sendButton : stopButton)) prompt.focus()
  sendButton.hidden = answering
  stopButton.hidden = !answering
}
