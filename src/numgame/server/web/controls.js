// Buttons that send an action.

import { button } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Action} from "./types.js" */

/** @type {(session: Session, label: Child, work: () => Promise<unknown>, props?: object) => Child} */
export function actionButton(session, label, work, props) {
  return button(label, () => session.alone(work), { "aria-disabled": session.isBusy, ...props });
}

/** @type {(session: Session, label: Child, action: Action, props?: object) => Child} */
export function moveButton(session, label, action, props) {
  return actionButton(session, label, () => session.move(action), props);
}

/** @type {(session: Session, label: Child, action: Action, props?: object) => Child} */
export function tableButton(session, label, action, props) {
  return actionButton(session, label, () => session.direct(action), props);
}
