"""How a kernel sees an array: as a pointer and a shape, added to Numba through its extension API.

Numba counts the references to its own arrays, and tests each index for a minus sign. Together those cost more
than a roll does. A view does neither. It has `len`, `.shape`, and items or rows by whole numbers that are not
negative; it has no slices, no iteration and no check of bounds.
"""

from __future__ import annotations

import operator
from functools import cache
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    make_attribute_wrapper,
    models,
    register_model,
    type_callable,
    typeof_impl,
    unbox,
)


def viewed(value: Any) -> Any:
    """An argument for a kernel: each array in it, however deep in named tuples, becomes a view."""
    if isinstance(value, np.ndarray):
        return View(value)
    if isinstance(value, tuple):
        return type(value)(*map(viewed, value))
    return value


class View:
    def __init__(self, array: np.ndarray[Any, Any]) -> None:
        if not array.flags.c_contiguous:
            raise TypeError("a kernel takes only C-contiguous arrays")
        self.array, self.layout = array, (array.ctypes.data, *array.shape)


class ViewType(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any, ndim: int) -> None:
        self.item, self.ndim = item, ndim
        super().__init__(f"View({item}, {ndim})")

    def at(self, index: Any) -> Any:
        """The type of an item or a row, or None for an index that a view does not take."""
        steps = _steps(index)
        if len(steps) > self.ndim or not all(isinstance(step, types.Integer) for step in steps):
            return None
        return self.item if len(steps) == self.ndim else ViewType(self.item, self.ndim - len(steps))


class RecordOfViews(types.Record):  # type: ignore[misc]
    """A record whose fields, where they are arrays, are read as views."""

    def typeof(self, key: str) -> Any:
        field = super().typeof(key)
        return ViewType(field.dtype, field.ndim) if isinstance(field, types.NestedArray) else field

    def shape_of(self, key: str) -> tuple[int, ...]:
        field = super().typeof(key)
        return field.shape if isinstance(field, types.NestedArray) else ()


@cache
def _view_type(dtype: np.dtype[Any], ndim: int) -> ViewType:
    item = numba.from_dtype(dtype)
    if dtype.names:
        fields = [(name, {"type": item.typeof(name), "offset": item.offset(name)}) for name in dtype.names]
        item = RecordOfViews(fields, dtype.itemsize, dtype.isalignedstruct)
    return ViewType(item, ndim)


def _steps(index: Any) -> list[Any]:
    return list(index) if isinstance(index, types.BaseTuple) else [index]


class _ViewModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: ViewType) -> None:
        members = [("data", types.CPointer(kind.item)), ("shape", types.UniTuple(types.intp, kind.ndim))]
        super().__init__(manager, kind, members)


def _type_getitem(context: Any) -> Any:
    return lambda view, index: view.at(index) if isinstance(view, ViewType) else None


def _type_setitem(context: Any) -> Any:
    def typer(view: Any, index: Any, value: Any) -> Any:
        if isinstance(view, ViewType) and isinstance(view.at(index), types.Number | types.Boolean):
            return types.none(view, index, view.item)
        return None

    return typer


def _type_len(context: Any) -> Any:
    return lambda view: types.intp if isinstance(view, ViewType) else None


# The rest writes LLVM instructions, with llvmlite's builder.


def _build(context: Any, builder: Any, kind: ViewType, pointer: Any, shape: list[Any]) -> Any:
    view = context.get_value_type(kind)(None)
    view = builder.insert_value(view, builder.bitcast(pointer, view.type.elements[0]), 0)
    for axis, size in enumerate(shape):
        view = builder.insert_value(view, size, [1, axis])
    return view


def _locate(context: Any, builder: Any, signature: Any, arguments: Any) -> tuple[Any, list[Any]]:
    """The pointer to an item or a row, and the shape of what is there."""
    (kind, index_kind, *_), (view, index, *_) = signature.args, arguments
    shape = [builder.extract_value(view, [1, axis]) for axis in range(kind.ndim)]
    steps, offset = _steps(index_kind), context.get_constant(types.intp, 0)
    for axis, size in enumerate(shape):
        offset = builder.mul(offset, size)
        if axis < len(steps):
            step = builder.extract_value(index, axis) if isinstance(index_kind, types.BaseTuple) else index
            offset = builder.add(offset, context.cast(builder, step, steps[axis], types.intp))
    return builder.gep(builder.extract_value(view, 0), [offset], inbounds=True), shape[len(steps) :]


def _read(context: Any, builder: Any, kind: Any, pointer: Any, shape: list[Any]) -> Any:
    if isinstance(kind, ViewType):
        return _build(context, builder, kind, pointer, shape)
    if isinstance(kind, types.Record):
        return pointer
    value = builder.load(builder.bitcast(pointer, context.get_value_type(_stored(kind)).as_pointer()))
    return context.cast(builder, value, _stored(kind), kind)


def _stored(kind: Any) -> Any:
    return types.uint8 if isinstance(kind, types.Boolean) else kind


def _getitem(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _read(context, builder, signature.return_type, *_locate(context, builder, signature, arguments))


def _setitem(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    item, (pointer, _) = signature.args[0].item, _locate(context, builder, signature, arguments)
    builder.store(context.cast(builder, arguments[2], item, _stored(item)), pointer)
    return context.get_constant(types.none, None)


def _len(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], [1, 0])


def _field(context: Any, builder: Any, kind: RecordOfViews, record: Any, name: str) -> Any:
    steps = [context.get_constant(types.intp, step) for step in (0, kind.offset(name))]
    shape = [context.get_constant(types.intp, size) for size in kind.shape_of(name)]
    return _read(context, builder, kind.typeof(name), builder.gep(record, steps, inbounds=True), shape)


def _unbox(kind: ViewType, view: Any, c: Any) -> Any:
    boxed = c.pyapi.object_getattr_string(view, "layout")
    layout = c.unbox(types.UniTuple(types.intp, 1 + kind.ndim), boxed)
    c.pyapi.decref(boxed)
    address, *shape = (c.builder.extract_value(layout.value, n) for n in range(1 + kind.ndim))
    pointer = c.builder.inttoptr(address, c.context.get_value_type(types.voidptr))
    return NativeValue(_build(c.context, c.builder, kind, pointer, shape), is_error=layout.is_error)


typeof_impl.register(View)(lambda view, context: _view_type(view.array.dtype, view.array.ndim))
register_model(ViewType)(_ViewModel)
register_model(RecordOfViews)(models.RecordModel)
make_attribute_wrapper(ViewType, "shape", "shape")
type_callable(operator.getitem)(_type_getitem)
type_callable(operator.setitem)(_type_setitem)
type_callable(len)(_type_len)
lower_builtin(operator.getitem, ViewType, types.Any)(_getitem)
lower_builtin(operator.setitem, ViewType, types.Any, types.Any)(_setitem)
lower_builtin(len, ViewType)(_len)
lower_getattr_generic(RecordOfViews)(_field)
unbox(ViewType)(_unbox)
