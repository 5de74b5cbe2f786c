import express from "express";
import shuffle from "lodash/shuffle.js";

express().set("colours", shuffle(["red", "green"]));
