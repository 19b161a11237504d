// Buttons that send an action.

import { button } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Action} from "./types.js" */

/** @type {(session: Session, label: Child, work: () => Promise<unknown>, props?: object) => Child} */
export function actionButton(session, label, work, props) {
  // The same button stands for another move once the question has changed.
  const { seat, ticket } = session.view;
  const name = `${JSON.stringify(label)} ${seat} ${ticket}`;
  const usual = { "aria-disabled": session.isBusy, "data-name": name };
  return button(label, () => session.alone(work), { ...usual, ...props });
}

/** @type {(session: Session, label: Child, action: Action, props?: object) => Child} */
export function moveButton(session, label, action, props) {
  return actionButton(session, label, () => session.move(action), props);
}

/** @type {(session: Session, label: Child, action: Action, props?: object) => Child} */
export function tableButton(session, label, action, props) {
  return actionButton(session, label, () => session.direct(action), props);
}
