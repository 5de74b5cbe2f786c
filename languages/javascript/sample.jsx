import React, { useState as use } from "react";
import * as ui from "./ui";
export default class Page extends React.Component {
  #count = 0;
  onClick = () => this.#count;
  render() { return <ui.Row gap={GAP}><div /><Cell /></ui.Row>; }
}
export const Cell = () => null;
export { use };
